import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { acquireLock } from "../../src/store/lock.ts";
import { processTable } from "../../src/system/process-table.ts";
import { isAlive, mayBeAlive } from "../../src/system/process.ts";
import { createSandbox } from "../support/sandbox.ts";

const START = "134000000000000017";

function idleProcess(t) {
  const child = spawn(process.execPath, ["-e", "process.stdin.resume()"]);
  t.after(() => child.kill());
  const end = () => {
    child.kill();
    return once(child, "exit");
  };
  return { pid: child.pid, end };
}

test("waiting for a process on Windows starts PowerShell once, and sees its end at once", async (t) => {
  const { pid, end } = idleProcess(t);
  const powershell = t.mock.fn(() => `${START}\r\n`);
  const table = processTable("win32", powershell);
  for (let poll = 0; poll < 100; poll++) assert.equal(mayBeAlive(pid, START, table), true);
  await end();
  assert.equal(mayBeAlive(pid, START, table), false);
  assert.equal(powershell.mock.callCount(), 1);
});

test("a pid that another process has taken over is noticed, though answers are reused", (t) => {
  t.mock.timers.enable({ apis: ["Date"] });
  const { pid } = idleProcess(t);
  // The slower source of a start time drops its last digit.
  let start = "134000000000000010";
  const table = processTable("win32", () => start);
  assert.equal(mayBeAlive(pid, START, table), true);
  start = "134000000990000000";
  assert.deepEqual([isAlive(pid, START, table), mayBeAlive(pid, start, table)], [false, true]);
  t.mock.timers.tick(table.reuseMs);
  assert.equal(mayBeAlive(pid, START, table), false);
});

for (const platform of ["win32", "darwin"]) {
  test(`on ${platform}, a process that the system says nothing about is waited for, and never ended`, (t) => {
    for (const output of [null, "", "blocked\n"]) {
      const { pid } = idleProcess(t);
      const table = processTable(platform, () => output);
      assert.deepEqual([mayBeAlive(pid, START, table), isAlive(pid, START, table)], [true, false]);
    }
  });
}

test("a holder that could not learn its own start time keeps the lock until it ends", async (t) => {
  const { project, write } = createSandbox(t);
  const { pid, end } = idleProcess(t);
  const claim = `review+${pid}+0a+unknown`;
  write({ [claim]: "" });
  assert.equal(await acquireLock(project, "review", { waitMs: 0 }), null);
  assert.deepEqual(readdirSync(project), [claim]);
  await end();
  (await acquireLock(project, "review", { waitMs: 0 })).release();
  assert.deepEqual(readdirSync(project), []);
});

test("a folder of locks that cannot be listed gives no lock", async (t) => {
  const loop = join(createSandbox(t).project, "locks");
  symlinkSync(loop, loop, "junction");
  await assert.rejects(acquireLock(loop, "review", { waitMs: 0 }), { syscall: "scandir" });
});
