import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import test from "node:test";
import { commandLine } from "../../src/system/command-line.ts";
import { findProgram } from "../../src/system/find-program.ts";
import { withHiddenConsole } from "../../src/system/hidden-console.ts";
import { processTable } from "../../src/system/process-table.ts";
import { isAlive, processIdentity } from "../../src/system/process.ts";
import { runProgram } from "../../src/system/program.ts";
import { endTree, membersOf } from "../../src/system/tree.ts";

const windows = (files) => ({
  platform: "win32",
  isProgram: (path) => path in files,
  readText: (path) => files[path],
});
const SHIM = "C:\\Program Files\\npm\\codex.cmd";

test("an identity fits a file name, and holds only for the same living process", async () => {
  const child = spawn(process.execPath, ["-e", "process.stdin.resume()"]);
  const identity = processIdentity(child.pid);
  assert.deepEqual(
    [isAlive(child.pid, identity), isAlive(child.pid, `${identity}0`), isAlive(0, identity)],
    [true, false, false],
  );
  child.kill();
  await once(child, "exit");
  assert.match(identity, /^\w+$/);
  assert.equal(processIdentity(child.pid), null);
});

test("on Windows a shim in a folder with a space starts its script without a shell, never from the current folder", () => {
  const script = "C:\\Program Files\\npm\\node_modules\\codex\\codex.js";
  const text = 'endLocal & "%_prog%"  "%dp0%\\node_modules\\codex\\codex.js" %*\r\n';
  const machine = windows({ [SHIM]: text, [script]: "", "codex.exe": "", "bin\\codex.exe": "" });
  assert.equal(findProgram("codex", { Path: '.;;bin;"C:\\Program Files\\npm"' }, machine), SHIM);
  assert.equal(findProgram("bin\\codex", { Path: "C:\\" }, machine), null);
  assert.deepEqual(commandLine(SHIM, ["a & b"], machine), {
    file: process.execPath,
    args: [script, "a & b"],
    verbatim: false,
  });
});

test("any other batch file gets each argument escaped, and none with a line break", () => {
  const machine = windows({ [SHIM]: "other %*" });
  assert.equal(
    commandLine(SHIM, ["a&%b"], machine).args[3],
    '"C:\\Program^ Files\\npm\\codex.cmd ^^^"a^^^&^^^%b^^^""',
  );
  assert.throws(() => commandLine(SHIM, ["a\nb"], machine), /line break/);
});

test("on Windows taskkill ends the tree, found by its pid or else by its mark", () => {
  const calls = [];
  const run = (file, args) =>
    file.endsWith("taskkill.exe")
      ? String(calls.push(args.join(" ")))
      : "7 1 codex MARK\r\n8 7 rg\r\n9 1 other\r\n";
  for (const pid of [5, null]) endTree({ pid, mark: "MARK" }, "win32", run);
  assert.deepEqual(calls, ["/T /F /PID 5", "/T /F /PID 7 /PID 8"]);
});

test("on macOS a tree is its group, its marked strays and their descendants, and a zombie is dead", () => {
  const listing =
    " 10 1 10 Ss codex\n 11 1 10 S a\n 12 1 12 S b T=MARK\n 13 12 13 R c\n 14 10 10 Z d\n 15 1 15 S other\n";
  assert.deepEqual(
    membersOf({ pid: 10, mark: "MARK" }, processTable("darwin", () => listing).list("MARK")),
    [10, 11, 12, 13],
  );
  const startOf = (state) =>
    processTable("darwin", () => `${state} Mon Jan  5 10:00:00 2030\n`).startOf(1);
  assert.deepEqual([startOf("Ss"), startOf("Z+")], ["Mon Jan  5 10:00:00 2030", null]);
});

test("a short command gives its output, a hanging one is ended, and a missing one is null", async () => {
  assert.deepEqual(await runProgram(process.execPath, ["-p", "1"]), {
    stdout: "1\n",
    stderr: "",
    exitCode: 0,
  });
  assert.equal(
    (await runProgram(process.execPath, ["-e", "setInterval(() => {}, 99)"], { timeoutMs: 50 }))
      .exitCode,
    null,
  );
  assert.equal(await runProgram("no-such-program", []), null);
});

test("on Windows the root is still ended where taskkill fails", async () => {
  const child = spawn(process.execPath, ["-e", "process.stdin.resume()"]);
  endTree({ pid: child.pid, mark: null }, "win32", () => null);
  await once(child, "exit");
  assert.notEqual(child.exitCode, 0);
});

test("the relay that hides a console passes on arguments, input, output and the exit status", () => {
  const script = "console.log(JSON.stringify([process.argv.slice(1), fs.readFileSync(0, 'utf8')]))";
  const given = ["--help", "", 'a "b" c\\', "é\n&"];
  const relayed = (file, args) => {
    const line = withHiddenConsole({ file, args, verbatim: false });
    return spawnSync(line.file, line.args, { input: "prompt", encoding: "utf8" });
  };
  const ran = relayed(process.execPath, ["-e", `${script}; process.exitCode = 3`, "--", ...given]);
  assert.deepEqual([JSON.parse(ran.stdout), ran.status], [[given, "prompt"], 3]);
  const missing = relayed("no-such-program", []);
  assert.deepEqual([missing.status, /ENOENT/.test(missing.stderr)], [1, true]);
});
