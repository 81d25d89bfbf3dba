// What a hook adds to a turn in a small repository, against the start of a bare `node`.
import { spawnSync } from "node:child_process";
import { approval } from "../test/support/answers.ts";
import { builtProgram, createSandbox } from "../test/support/sandbox.ts";

const EVERY_TURN = { runs: 21, times: 3 };
/** After a review or a commit, one hook reads the journals and checks coverage in full. */
const ONCE = { runs: 7, times: 8 };
/** Set this to the path of another Node, such as 20, which has no compile cache. */
const NODE = process.env.BENCH_NODE ?? process.execPath;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function start(sandbox, args, input = "") {
  const began = performance.now();
  const { status, stdout, stderr } = spawnSync(NODE, args, { cwd: sandbox.project, env: sandbox.env, input });
  return { ms: performance.now() - began, status, said: stdout.toString(), stderr: stderr.toString() };
}

function fire(sandbox, hook_event_name, fields = {}) {
  const event = { hook_event_name, session_id: "bench", cwd: sandbox.project, ...fields };
  const run = start(sandbox, [builtProgram, "hook"], JSON.stringify(event));
  if (run.status !== 0 || run.stderr) throw new Error(`The hook failed: ${run.stderr}`);
  return run;
}

/** The two take turns, so that a busy machine slows both alike. */
function measure(sandbox, name, speaks, hook, { runs, times } = EVERY_TURN) {
  const pairs = Array.from({ length: runs }, (_, at) => [hook(at), start(sandbox, ["-e", ""])]);
  if (pairs.some(([{ said }]) => (said !== "") !== speaks)) throw new Error(`Wrong answer in: ${name}`);
  const [value, baseline] = [0, 1].map((side) => median(pairs.map((pair) => pair[side].ms)));
  return { name: `Hook: ${name}`, value, unit: "ms", baseline, baselineName: "bare node", limit: times * baseline };
}

function measureAll(sandbox) {
  const files = Array.from({ length: 50 }, (_, at) => [`src/${at}.js`, `export const value = ${at};\n`.repeat(40)]);
  sandbox.commit(Object.fromEntries(files));
  // A home with past reviews, since without any the hooks open no journal.
  const approves = [process.execPath, "-e", `console.log(${JSON.stringify(JSON.stringify(approval()))})`];
  sandbox.configure({ reviewers: ["local"], command_reviewers: { local: approves } });
  function approveEdit(at) {
    sandbox.write({ [`src/${at}.js`]: "export const reviewed = true;\n" });
    const { status, stderr } = start(sandbox, [builtProgram, "review"]);
    if (status !== 0) throw new Error(`The review failed: ${stderr}`);
  }
  for (let at = 0; at < 5; at++) {
    approveEdit(at);
    sandbox.commit();
  }
  fire(sandbox, "SessionStart");
  const stopAfter = (text) => {
    sandbox.write({ "src/0.js": text });
    return fire(sandbox, "Stop");
  };
  const stopAfterReview = (at) => {
    approveEdit(10 + at);
    return fire(sandbox, "Stop");
  };
  const stopAfterCommit = (at) => {
    sandbox.commit({ "src/1.js": `export const committed = ${at};\n` });
    return fire(sandbox, "Stop");
  };
  const present = (plan) => fire(sandbox, "PreToolUse", { tool_name: "ExitPlanMode", tool_input: { plan } });
  return [
    measure(sandbox, "new conversation", false, (at) => fire(sandbox, "SessionStart", { session_id: `${at}` })),
    measure(sandbox, "stop, clean tree", false, () => fire(sandbox, "Stop")),
    measure(sandbox, "stop, with a reminder", true, (at) => stopAfter(`export const edit = ${at};\n`)),
    measure(sandbox, "stop, already reminded", false, () => fire(sandbox, "Stop")),
    measure(sandbox, "plan, with a reminder", true, (at) => present(`Plan ${at}`)),
    measure(sandbox, "first stop after a review", false, stopAfterReview, ONCE),
    measure(sandbox, "first stop after a commit", true, stopAfterCommit, ONCE),
  ];
}

export default async function () {
  const cleanUps = [];
  try {
    return measureAll(createSandbox({ after: (cleanUp) => cleanUps.push(cleanUp) }));
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}
