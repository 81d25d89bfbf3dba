// What a hook adds to a turn, with 1,000 past reviews, against the start of a bare `node`.

import { spawnSync } from "node:child_process";
import { localReviewer } from "../test/approvals/local.ts";
import { hookProgram } from "../test/hooks/rig.ts";
import { withSandbox } from "../test/support/sandbox.ts";
import { median, ratio, userNode } from "./measure.ts";
import { copyReview } from "./past-reviews.ts";

const RUNS = 11;
const TARGET = 5;
const PAST_REVIEWS = 1000;

function start(sandbox, args, input = "") {
  const began = performance.now();
  const options = { cwd: sandbox.project, env: sandbox.env, input, encoding: "utf8" } as const;
  const run = spawnSync(userNode, args, options);
  return { ...run, ms: performance.now() - began };
}

function fire(sandbox, hook_event_name, fields = {}) {
  const event = { hook_event_name, session_id: "bench", cwd: sandbox.project, ...fields };
  const run = start(sandbox, [hookProgram], JSON.stringify(event));
  if (run.status !== 0 || run.stderr) throw new Error(`The hook failed: ${run.stderr}`);
  return run;
}

/** The hook and the bare `node` run alternately, so both see the same load. */
function measure(sandbox, name, { speaks }, hook) {
  const hookTimes = [];
  const bareTimes = [];
  for (let run = 0; run < RUNS; run++) {
    const { ms, stdout } = hook(run);
    if ((stdout !== "") !== speaks) throw new Error(`Wrong answer in: ${name}`);
    hookTimes.push(ms);
    bareTimes.push(start(sandbox, ["-e", ""]).ms);
  }
  return ratio(`Hook: ${name}`, median(hookTimes), median(bareTimes), "bare node", TARGET);
}

function measureAll(sandbox) {
  const files = Array.from({ length: 50 }, (_, at) => [
    `src/${at}.js`,
    `export const value = ${at};\n`.repeat(40),
  ]);
  sandbox.commit(Object.fromEntries(files));
  const reviewer = localReviewer(sandbox);
  let edits = 0;
  function edit() {
    edits++;
    sandbox.write({ [`src/${edits % 50}.js`]: `export const edit = ${edits};\n` });
  }
  function review() {
    const result = reviewer.review();
    if (!result.consensus) throw new Error(`The review failed: ${JSON.stringify(result)}`);
    return result;
  }
  const commit = () => sandbox.commit();
  for (let count = 0; count < 5; count++) edit();
  copyReview(review(), sandbox.clonstHome, PAST_REVIEWS);
  commit();
  fire(sandbox, "SessionStart");

  function stopAfter(...steps) {
    for (const step of steps) step();
    return fire(sandbox, "Stop");
  }
  /** Each run starts from a clean tree, with no commit left to check. */
  function turnOf(...steps) {
    stopAfter(commit);
    return stopAfter(...steps);
  }
  const begin = (run) => fire(sandbox, "SessionStart", { session_id: `${run}` });
  const present = (run) =>
    fire(sandbox, "PreToolUse", { tool_name: "ExitPlanMode", tool_input: { plan: `Plan ${run}` } });
  const silent = (name, hook) => measure(sandbox, name, { speaks: false }, hook);
  const speaking = (name, hook) => measure(sandbox, name, { speaks: true }, hook);
  return [
    silent("new conversation", begin),
    silent("stop, clean tree", () => stopAfter()),
    speaking("stop, with a reminder", () => turnOf(edit)),
    silent("stop, already reminded", () => stopAfter()),
    speaking("plan, with a reminder", present),
    silent("first stop after a review", () => turnOf(edit, review)),
    speaking("first stop after a commit", () => turnOf(edit, commit)),
    silent("first stop after a review and its commit", () => turnOf(edit, review, commit)),
  ];
}

export default () => withSandbox(measureAll);
