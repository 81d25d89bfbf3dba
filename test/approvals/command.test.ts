// `clonst check` as a person or a git hook runs it.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { approval } from "../support/answers.ts";
import { builtProgram, createSandbox } from "../support/sandbox.ts";
import { localReviewer } from "./local.ts";

const skip = process.platform === "win32";

function setUp(t) {
  const sandbox = createSandbox(t);
  sandbox.commit({ "src/a.js": "1;\n", "src/b.js": "1;\n", "lib/c.js": "1;\n" });
  return { sandbox, ...localReviewer(sandbox) };
}

test("--strict fails on files that may hold logic and that no reviewer is shown", (t) => {
  const { sandbox, clonst } = setUp(t);
  const config = JSON.parse(readFileSync(join(sandbox.clonstHome, "config.json"), "utf8"));
  sandbox.configure({ ...config, exclude: ["vendor/"] });
  const binary = Buffer.from(Array.from({ length: 600 }, (_, at) => at % 5));
  sandbox.write({ "README.md": "Hello\n", "logo.png": binary, "empty.js": "" });
  assert.equal(clonst(["check", "--strict"]).status, 0);

  const unshown = [".env", "app.min.js", "package-lock.json", "tool.bin", "vendor/x.js"];
  sandbox.write(Object.fromEntries(unshown.map((file) => [file, "1\n"])));
  sandbox.write({ "tool.bin": binary });
  assert.equal(clonst(["check"]).status, 0);
  const { uncovered } = JSON.parse(clonst(["check", "--strict", "--format", "json"]).stdout);
  assert.deepEqual(
    uncovered.map(({ file }) => file),
    unshown,
  );
  const { status, stdout } = clonst(["check", "--strict"]);
  assert.equal(status, 1);
  assert.doesNotMatch(stdout, /clonst review/);
});

test("a pattern that matches no file is refused, and one that matches unchanged files passes", (t) => {
  const { sandbox, clonst } = setUp(t);
  sandbox.write({ "src/a.js": "2;\n", ".git/info/exclude": "built/\n", "built/d.js": "1;\n" });
  sandbox.git("rm", "-q", "lib/c.js");
  const codeFor = (...paths) => clonst(["check", ...paths]).status;
  assert.match(clonst(["check", "scr/*.js"]).stderr, /scr.\*\.js\s+matches\s+no\s+file/);
  assert.deepEqual([codeFor("scr/*.js"), codeFor("src/*.ts"), codeFor("src", "scr/?")], [2, 2, 2]);
  assert.deepEqual([codeFor("src/b*"), codeFor("built/*.js")], [0, 0]);
  assert.deepEqual([codeFor("src/*.js"), codeFor("lib/*.js")], [1, 1]);
  assert.equal(clonst(["check", "b.*"], { cwd: join(sandbox.project, "src") }).status, 0);
});

function withPreCommitHook(t) {
  const rig = setUp(t);
  const { project, env } = rig.sandbox;
  const clonst = `"${process.execPath}" "${builtProgram}"`;
  const hook = `#!/bin/sh\nexec ${clonst} check --staged\n`;
  writeFileSync(join(project, ".git", "hooks", "pre-commit"), hook, { mode: 0o755 });
  const shell = (line, input = "") =>
    spawnSync("sh", ["-c", line], { cwd: join(project, "src"), env, input, encoding: "utf8" });
  const runPrinted = ({ stderr }) => shell(`${clonst} ${/clonst (review .*)/.exec(stderr)[1]}`);
  rig.willAnswer(approval());
  return { ...rig, shell, runPrinted };
}

for (const commit of [
  "git commit -m Change",
  "git commit -am Change",
  "git commit -m Change a.js",
]) {
  test(`after \`${commit}\`, the hook prints a command that gets it through`, { skip }, (t) => {
    const { sandbox, shell, runPrinted, lastPrompt } = withPreCommitHook(t);
    sandbox.write({ "src/a.js": "2;\n", "lib/c.js": "2;\n", "scratch.js": "private;\n" });
    if (commit.endsWith("-m Change")) sandbox.git("add", "src");
    const refused = shell(commit);
    assert.equal(refused.status, 1);
    assert.equal(runPrinted(refused).status, 0);
    assert.doesNotMatch(lastPrompt(), /scratch/);
    assert.equal(shell(commit).status, 0);
  });
}

test("a commit of some hunks must be staged before it can be reviewed", { skip }, (t) => {
  const { sandbox, shell } = withPreCommitHook(t);
  const middle = "same;\n".repeat(20);
  sandbox.write({ "src/a.js": `1;\n${middle}1;\n` });
  sandbox.git("commit", "-qam", "Long", "--no-verify");
  sandbox.write({ "src/a.js": `2;\n${middle}2;\n` });
  const { stderr } = shell("git commit -p -m Change", "y\nn\n");
  assert.match(stderr, /git add[^]*clonst review --continue --staged/);
});
