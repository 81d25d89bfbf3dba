// What a hook adds to a turn in a small repository, against the start of a bare `node`.
import { spawnSync } from "node:child_process";
import { hookProgram } from "../test/hooks/rig.ts";
import { approval } from "../test/support/answers.ts";
import { builtProgram, withSandbox } from "../test/support/sandbox.ts";
import { median, ratio, userNode } from "./measure.ts";

const RUNS = 21;
const TARGET = 3;

function start(sandbox, args, input = "") {
  const began = performance.now();
  const { status, stdout, stderr } = spawnSync(userNode, args, {
    cwd: sandbox.project,
    env: sandbox.env,
    input,
  });
  return {
    ms: performance.now() - began,
    status,
    said: stdout.toString(),
    stderr: stderr.toString(),
  };
}

function fire(sandbox, hook_event_name, fields = {}) {
  const event = { hook_event_name, session_id: "bench", cwd: sandbox.project, ...fields };
  const run = start(sandbox, [hookProgram], JSON.stringify(event));
  if (run.status !== 0 || run.stderr) throw new Error(`The hook failed: ${run.stderr}`);
  return run;
}

/** The two take turns, so that a busy machine slows both alike. */
function measure(sandbox, name, speaks, hook) {
  const pairs = Array.from({ length: RUNS }, (_, at) => [hook(at), start(sandbox, ["-e", ""])]);
  if (pairs.some(([{ said }]) => (said !== "") !== speaks)) {
    throw new Error(`Wrong answer in: ${name}`);
  }
  const [value, baseline] = [0, 1].map((side) => median(pairs.map((pair) => pair[side].ms)));
  return ratio(`Hook: ${name}`, value, baseline, "bare node", TARGET);
}

function measureAll(sandbox) {
  const files = Array.from({ length: 50 }, (_, at) => [
    `src/${at}.js`,
    `export const value = ${at};\n`.repeat(40),
  ]);
  sandbox.commit(Object.fromEntries(files));
  const approves = [
    process.execPath,
    "-e",
    `console.log(${JSON.stringify(JSON.stringify(approval()))})`,
  ];
  sandbox.configure({ reviewers: ["local"], command_reviewers: { local: approves } });
  let edits = 0;
  const edit = () =>
    sandbox.write({ [`src/${++edits % 50}.js`]: `export const edit = ${edits};\n` });
  function review() {
    const { status, stderr } = start(sandbox, [builtProgram, "review"]);
    if (status !== 0) throw new Error(`The review failed: ${stderr}`);
  }
  const commit = () => sandbox.commit();
  // A home with past reviews, since without any the hooks have no digest to read.
  for (let at = 0; at < 5; at++) for (const step of [edit, review, commit]) step();
  fire(sandbox, "SessionStart");
  const stopAfter = (...steps) => {
    for (const step of steps) step();
    return fire(sandbox, "Stop");
  };
  /** Each run starts from a clean tree, with no commit left to judge. */
  const turnOf = (...steps) => {
    stopAfter(commit);
    return stopAfter(...steps);
  };
  const present = (plan) =>
    fire(sandbox, "PreToolUse", { tool_name: "ExitPlanMode", tool_input: { plan } });
  return [
    measure(sandbox, "new conversation", false, (at) =>
      fire(sandbox, "SessionStart", { session_id: `${at}` }),
    ),
    measure(sandbox, "stop, clean tree", false, () => stopAfter()),
    measure(sandbox, "stop, with a reminder", true, () => turnOf(edit)),
    measure(sandbox, "stop, already reminded", false, () => stopAfter()),
    measure(sandbox, "plan, with a reminder", true, (at) => present(`Plan ${at}`)),
    measure(sandbox, "first stop after a review", false, () => turnOf(edit, review)),
    measure(sandbox, "first stop after a commit", true, () => turnOf(edit, commit)),
    measure(sandbox, "first stop after a review and its commit", false, () =>
      turnOf(edit, review, commit),
    ),
  ];
}

export default () => withSandbox(measureAll);
