// Runs on the Windows build of Node, through `npm run test:wine`. Wine has no git, and its
// PowerShell prints nothing, so these tests also show Clonst where PowerShell is blocked.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import test from "node:test";
import { startProgram } from "../../src/system/program.ts";
import { conversation } from "../hooks/rig.ts";
import { approval, objection } from "../support/answers.ts";
import { builtProgram, until } from "../support/sandbox.ts";
import { reportOf, startServer } from "../support/server.ts";
import { ARGUMENTS, isRunning, windowsRig } from "./rig.ts";

assert.equal(process.platform, "win32");

test("files are reviewed to consensus by a reviewer behind a .cmd shim in a folder with a space", async (t) => {
  const { sandbox, reviewer, review } = await windowsRig(t);
  reviewer.answer(1, objection(["Wrong fee"]));
  reviewer.answer(2, approval({ F1: "resolved" }));
  sandbox.write({ "src/pay é.js": "export const fee = 1;\r\n" });
  const first = await review({ target: { scope: "files", paths: ["src\\pay é.js"] } });
  assert.deepEqual(first.required_changes, ["F1 [major]: Wrong fee"], JSON.stringify(first));

  sandbox.write({ "src/pay é.js": "export const fee = 2;\r\n" });
  const responses = [{ id: "F1", action: "fixed" }];
  const second = await review({ thread_id: first.thread_id, responses });
  assert.equal(second.consensus, true);
  assert.match(reportOf(second), /Wrong fee/);
  const { prompt, args } = await reviewer.run(2);
  assert.match(prompt, /src\/pay é\.js[^]*fee = 2/);
  assert.deepEqual(args, ARGUMENTS);

  const listed = spawnSync(process.execPath, [builtProgram, "list"], { env: sandbox.env });
  assert.ok(listed.stdout.includes(first.thread_id.slice(0, 8)), String(listed.stderr));
});

test("a cancelled call ends the reviewer and its child, and the round can be run again", async (t) => {
  const { reviewer, review, status } = await windowsRig(t);
  const escape = new AbortController();
  const call = review({ content: "A plan" }, { signal: escape.signal });
  const { pids } = await reviewer.run(1);
  assert.deepEqual(pids.map(isRunning), [true, true]);
  escape.abort();
  await assert.rejects(call);
  await until(() => !pids.some(isRunning), "the reviewer's end");

  const { thread_id } = (await status()).reviews[0];
  assert.equal((await status({ thread_id, wait_seconds: 60 })).status, "interrupted");
  reviewer.answer(2, approval());
  assert.equal((await review({ thread_id })).consensus, true);
});

test("the reviewer outlives a killed server, and its answer is not paid for again", async (t) => {
  const { sandbox, reviewer, review, pid } = await windowsRig(t);
  const successor = await startServer(sandbox);
  const { thread_id } = await review({ content: "A plan", wait_seconds: 0 });
  await reviewer.run(1);
  process.kill(pid, "SIGKILL");
  await until(() => !isRunning(pid), "the server's end");

  assert.equal((await successor.status({ thread_id })).status, "running");
  assert.equal((await successor.review({ thread_id })).kind, "busy");
  reviewer.answer(1, approval());
  assert.equal((await successor.status({ thread_id, wait_seconds: 60 })).consensus, true);
  assert.equal(reviewer.runCount(), 1);
});

test("a second server on the same home respects the lock, and collects the result", async (t) => {
  const { sandbox, reviewer, review } = await windowsRig(t);
  const other = await startServer(sandbox);
  const { thread_id } = await review({ content: "A plan", wait_seconds: 0 });
  await reviewer.run(1);
  assert.equal((await other.review({ thread_id })).kind, "busy");
  assert.equal((await other.status()).reviews[0].state, "running");
  reviewer.answer(1, approval());
  assert.equal((await other.status({ thread_id, wait_seconds: 60 })).consensus, true);
  assert.equal(reviewer.runCount(), 1);
});

test("the hooks send an unreviewed plan back, and name an unfinished review", async (t) => {
  const { sandbox, reviewer, review } = await windowsRig(t);
  reviewer.answer(1, objection(["No rollback"]));
  const { thread_id } = await review({ content: "Drop the column." });
  const { start, present, stop } = conversation(sandbox);
  assert.ok(start().includes(thread_id));
  assert.equal(present("Drop the column."), null);
  assert.match(present("Drop the table."), /No Clonst review has seen this plan/);
  assert.equal(stop(), null);
});

test("a reviewer has a console for its children to share, which a detached program lacks", async () => {
  const openConsole = ["-e", String.raw`fs.openSync("\\\\.\\CONOUT$", "r+")`];
  const exitCodeOf = async (child) => (await once(child, "exit"))[0];
  const detached = spawn(process.execPath, openConsole, { detached: true, stdio: "ignore" });
  assert.equal(await exitCodeOf(detached), 1);
  assert.equal(
    await exitCodeOf(startProgram(process.execPath, openConsole, { stdio: "ignore" })),
    0,
  );
});
