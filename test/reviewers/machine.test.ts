// A machine that sleeps, changes its clock or fills its disk during a turn.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { recoverTurn } from "../../src/reviewers/recover.ts";
import { readProcessRecord, turnFiles } from "../../src/reviewers/turn-files.ts";
import { builtProgram, createSandbox, until, writeFiles } from "../support/sandbox.ts";
import { APPROVAL, reviewerRig } from "./shared-rig.ts";

const HOUR = 3_600_000;
const WAITS = `setInterval(() => fs.existsSync(process.argv[1]) && (console.log(process.argv[2]), process.exit()), 20)`;

/** Starts a reviewer that approves once `answer` is called. */
async function waitingTurn(t) {
  const rig = await reviewerRig(t, "local");
  const go = join(rig.home, "go");
  const local = [process.execPath, "-e", WAITS, go, APPROVAL];
  const turn = rig.newTurn({ config: { command_reviewers: { local } } });
  const stop = new AbortController();
  const outcome = rig.start([], turn, { signal: stop.signal });
  rig.defer(() => stop.abort());
  await until(() => readProcessRecord(turn.folder).pid);
  return { turn, outcome, answer: () => writeFileSync(go, "") };
}

/** After a sleep, the wall clock is ahead by the time slept, just as after a change of the clock. */
function shiftWallClock(t, milliseconds) {
  const now = Date.now;
  t.mock.method(Date, "now", () => now() + milliseconds);
}

test("a sleep ends no turn, whether its own Clonst watches it or another finds it", async (t) => {
  const { turn, outcome, answer } = await waitingTurn(t);
  shiftWallClock(t, 8 * HOUR);
  assert.equal(await recoverTurn(turn), "running");
  await sleep(500);
  answer();
  assert.equal((await outcome).message, APPROVAL);
});

test("a clock that is set back extends no turn", async (t) => {
  const { turn, outcome } = await waitingTurn(t);
  turn.deadline = Date.now() + 300;
  shiftWallClock(t, -HOUR);
  assert.equal((await outcome).failure.kind, "timeout");
});

test("a clock that is set back extends no turn that another Clonst finds", async (t) => {
  const { turn } = await waitingTurn(t);
  const deadline = Date.now() - 100;
  shiftWallClock(t, -HOUR);
  assert.notEqual(await recoverTurn({ ...turn, deadline }), "running");
});

test("a turn that an earlier release started goes by the wall clock", async (t) => {
  const { turn } = await waitingTurn(t);
  const record = turnFiles(turn.folder).process;
  writeFileSync(record, readFileSync(record, "utf8").replace(/.*clockOffset.*/, ""));
  assert.equal(await recoverTurn(turn), "running");
  shiftWallClock(t, HOUR);
  assert.notEqual(await recoverTurn(turn), "running");
});

const canMount = existsSync("/proc") && spawnSync("unshare", ["-rm", "true"]).status === 0;

for (const [shape, script] of [
  ["no output", `cat /dev/zero >filler; echo '${APPROVAL}'; exit 0`],
  ["a cut answer", `echo '${APPROVAL}'; cat /dev/zero >filler; yes No. | head -9999; exit 0`],
  ["a crash", "cat /dev/zero >filler; exit 1"],
]) {
  test(`a full disk is named where it shows as ${shape}`, { skip: !canMount }, (t) => {
    const sandbox = createSandbox(t);
    const small = join(sandbox.home, "small");
    mkdirSync(small);
    const local = ["sh", "-c", `exec 2>/dev/null; ${script}`];
    writeFiles(sandbox.home, {
      "config.json": { reviewers: ["local"], command_reviewers: { local } },
    });
    const mount =
      'mount -t tmpfs -o size=1m small "$CLONST_HOME" && cp ~/config.json "$CLONST_HOME"';
    const review = [process.execPath, builtProgram, "review", "--format", "json", "-"];
    const { stdout } = spawnSync(
      "unshare",
      ["-rm", "sh", "-c", `${mount} && "$@"`, "sh", ...review],
      {
        env: { ...sandbox.env, CLONST_HOME: small },
        cwd: sandbox.project,
        input: "The plan.",
        encoding: "utf8",
      },
    );
    const { kind, message, hint } = JSON.parse(stdout);
    assert.equal(kind, "storage_failed", stdout);
    assert.match(message, /disk .*is full/);
    assert.match(hint, /free disk space/i);
  });
}

test("a reviewer's own full disk is named too", async (t) => {
  const rig = await reviewerRig(t, "local");
  const local = ["sh", "-c", "echo x | cat >/dev/full"];
  const { failure } = await rig.run([], { config: { command_reviewers: { local } } });
  assert.deepEqual([failure.kind, /is full/.test(failure.message)], ["storage_failed", true]);
});
