import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { ERROR_KINDS } from "../../src/api/error.ts";
import { storedHintSchema } from "../../src/api/hints/stored.ts";
import { argumentTerm, phrase, scopeTerm } from "../../src/api/phrase.ts";
import { reviewRequestSchema } from "../../src/api/request.ts";
import { SCOPES } from "../../src/api/subject.ts";
import { withFlagNames } from "../../src/cli/hints/terms.ts";
import { failureHintForPerson, TERMINAL_WORDINGS } from "../../src/cli/hints/word.ts";
import { failureHintForModel, TOOL_WORDINGS } from "../../src/mcp/hints/word.ts";
import { builtProgram, createSandbox, repositoryRoot } from "../support/sandbox.ts";
import { start, TOOL_WORDS } from "./rig.ts";

/** A value for every field that some kind of hint has. */
const FIELDS = {
  text: phrase`Change ${argumentTerm("target.paths")}, or use ${scopeTerm("staged")}.`,
  first: "Wait.",
  action: "log in",
  change: "raise the limit",
  setting: "codex_model",
  argument: "thread_id",
  folder: "/work",
  root: "/work",
  scope: "branch",
  base: "9c48a46b",
  way: { situation: { reason: "question" }, choices: [], questions: ["Q1"], pasted: "nothing" },
};

test("every kind of hint is a sentence at both doors, and names no tool at the terminal", () => {
  assert.deepEqual(
    Object.keys(TERMINAL_WORDINGS).toSorted(),
    Object.keys(TOOL_WORDINGS).toSorted(),
  );
  for (const kind of Object.keys(TOOL_WORDINGS)) {
    for (const isOn of [true, false]) {
      const hint = { kind, ...FIELDS, retry: isOn, otherwise: isOn, afterTimeout: isOn };
      const forPerson = TERMINAL_WORDINGS[kind](hint);
      for (const text of [forPerson, TOOL_WORDINGS[kind](hint)]) {
        assert.match(text, /^[A-Z`].*\.$/s, kind);
        assert.doesNotMatch(text, /undefined|\[object/, kind);
      }
      assert.doesNotMatch(forPerson, TOOL_WORDS, kind);
    }
  }
});

test("every argument and scope has a name at the terminal that is no tool word", () => {
  const names = [...Object.keys(reviewRequestSchema.shape), "target.ref", "target.paths[2]"];
  for (const term of [...names.map(argumentTerm), ...SCOPES.map(scopeTerm)]) {
    assert.doesNotMatch(withFlagNames(phrase`Check ${term}.`), TOOL_WORDS);
  }
  assert.equal(
    withFlagNames(phrase`${argumentTerm("content")} is long.`),
    "The text on stdin is long.",
  );
});

test("no text below the doors names a tool or tells a model to repeat its call", () => {
  const source = join(repositoryRoot, "src");
  const files = readdirSync(source, { recursive: true, encoding: "utf8" }).filter((file) =>
    /^(ledger|round|history|settings|subject|store|reviewers|approvals|report)\b.*\.ts$/.test(file),
  );
  assert.ok(files.length > 100);
  const toolEnglish = /clonst_(review|status|ping|report)|repeat (this|the) call|the user must/i;
  const lines = files.flatMap((file) => readFileSync(join(source, file), "utf8").split("\n"));
  const code = lines.filter((line) => !/^\s*(\/\/|\/?\*)/.test(line));
  assert.deepEqual(
    code.filter((line) => toolEnglish.test(line)),
    [],
  );
});

test("a stored hint of an earlier or a later release is still worded", () => {
  const sentence = "Call clonst_review with this thread_id alone.";
  const unknown = [{ kind: "of_a_later_release", more: 1 }, { kind: "constructor" }];
  for (const kind of Object.keys(ERROR_KINDS)) {
    const failureWith = (stored): any => ({
      kind,
      message: "",
      hint: storedHintSchema.parse(stored),
    });
    assert.equal(failureHintForModel(failureWith(sentence)), sentence);
    for (const stored of [sentence, ...unknown, { kind: "several", hints: unknown }]) {
      assert.match(failureHintForModel(failureWith(stored)), /\w.*\.$/);
      assert.match(failureHintForPerson(failureWith(stored)), /\w.*\.$/);
      assert.doesNotMatch(failureHintForPerson(failureWith(stored)), TOOL_WORDS);
    }
  }
});

test("a name that reads like the words of a tool is printed as it was typed", async (t) => {
  const sandbox = createSandbox(t);
  sandbox.commit({ "a.js": "1\n" });
  const names = ["the content.md", "`thread_id`", "the call brings.md", "the user's decision.md"];
  for (const name of names) {
    const { code, stderr } = await start(sandbox, process.execPath, [builtProgram, "review", name]);
    assert.equal(code, 2);
    assert.ok(stderr.replace(/\s+/g, " ").includes(`${name} does not exist`), stderr);
  }
});
