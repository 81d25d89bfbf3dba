import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { buildProgram } from "../../src/cli/program.ts";
import { repositoryRoot } from "../support/sandbox.ts";
import { cliRig, TOOL_WORDS } from "./rig.ts";

const UNKNOWN_ID = "00000000-0000-4000-8000-000000000000";

const BAD_INPUT: [string[], RegExp][] = [
  [["reveiw"], /Did you mean review\?/],
  [["review", "--stagd"], /Did you mean --staged\?[^]*clonst review --help/],
  [["review", "--staged", "--base", "main"], /cannot be used with/],
  [["review", "--continue", "--thread", "abcd"], /cannot be used with/],
  [["review", "--base", ""], /It is empty/],
  [["review", "--base", "nowhere"], /"nowhere" names no commit/],
  [["review", "--max-rounds", "0"], /1 or more/],
  [["review", "--focus", "style"], /bugs, architecture/],
  [["review", "--language", "not a tag"], /--language is not/],
  [["review", "--reviewer", "nobody"], /codex, claude, gemini/],
  [["review", "--reject", "F1"], /F1="why it is wrong"/],
  [["review", "--decide", "F1=yes"], /Q1="your answer"/],
  [["review", "--decide", "Q1=your answer"], /Replace "your answer" with your own words/],
  [["review", "--waive", "F1=your reason"], /Replace "your reason" with your own words/],
  [["review", "--waive", "F1=fine"], /Add --continue/],
  [["review", "--continue", "--fix", "F1"], /no review here/],
  [["review", "--thread", "abcd"], /clonst list/],
  [["review", "--thread", UNKNOWN_ID], /clonst list/],
  [["review", "--plan", UNKNOWN_ID], /--plan/],
  [["review", "missing.js"], /missing\.js does not exist/],
  [["review", "--staged"], /no staged change[^]*--uncommitted/],
  [["review", "--uncommitted", "docs"], /Name more paths/],
  [["review", "--uncommitted", ".."], /lies outside/],
  [["check", "--commit", "nowhere"], /names no commit/],
  [["check", "src/missing.js"], /missing\.js/],
  [["list", "--limit", "many"], /whole number/],
  [["report"], /no review/],
  [["report", "--format", "pdf"], /markdown, html, json, sarif/],
  [["topics", " "], /The search is empty/],
  [["mcp", "now"], /too many arguments/i],
];

test("bad input exits 2, names cause and fix in flags, and asks no reviewer", async (t) => {
  const { sandbox, model, clonst } = await cliRig(t);
  const outsideGit: [string[], RegExp, object] = [
    ["review"],
    /name the files/,
    { cwd: sandbox.home },
  ];
  for (const [args, expected, options] of [...BAD_INPUT, outsideGit]) {
    await t.test(args.join(" "), async () => {
      const { code, stdout, stderr } = await clonst(args, options);
      assert.deepEqual([code, stdout], [2, ""]);
      assert.match(stderr, /^error: [^]+\n hint: .+\n$/);
      assert.match(stderr, expected);
      assert.doesNotMatch(stderr, TOOL_WORDS);
    });
  }
  assert.equal(model.requests.length, 0);
});

test("a usage error is JSON where JSON was asked for", async (t) => {
  const { json } = await cliRig(t);
  const { code, status, kind } = await json(["review", "--max-rounds", "x"]);
  assert.deepEqual([code, status, kind], [2, "error", "invalid_input"]);
});

test("a missing reviewer exits 3 with the command that installs it", async (t) => {
  const { sandbox, clonst } = await cliRig(t);
  const { code, stderr } = await clonst(["review", "-"], {
    input: "A plan",
    env: { PATH: sandbox.project },
  });
  assert.equal(code, 3);
  assert.match(stderr, /hint: Run `npm install -g @openai\/codex`/);
  assert.doesNotMatch(stderr, TOOL_WORDS);
});

test("help and version exit 0 on stdout", async (t) => {
  const { clonst } = await cliRig(t);
  const { version } = JSON.parse(readFileSync(join(repositoryRoot, "package.json"), "utf8"));
  assert.equal((await clonst(["--version"])).stdout, `${version}\n`);
  for (const args of [["--help"], ["help", "review"], ["check", "-h"]]) {
    const { code, stdout } = await clonst(args);
    assert.equal(code, 0);
    assert.match(stdout, /^Usage: clonst[^]*Examples:[^]*Exit codes:/);
  }
});

test("the manual names every command, and each of its options", () => {
  const manual = readFileSync(join(repositoryRoot, "docs", "command-line.md"), "utf8");
  for (const command of buildProgram().commands) {
    const row = manual.split("\n").find((line) => line.startsWith(`| \`${command.name()}\` |`));
    assert.ok(row, command.name());
    for (const { long } of command.options) {
      assert.ok(row.includes(`\`${long}\``), `${command.name()} ${long}`);
    }
  }
});
