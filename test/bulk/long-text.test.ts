import assert from "node:assert/strict";
import { test } from "node:test";
import { applyPatch } from "diff";
import { differ } from "../../src/subject/render/hunks.ts";
import { numbered } from "../subject/support.ts";

test("a diff of a long text has the right line numbers, wherever the edit is", () => {
  const before = `function outer() {\n${numbered(20_000, "  call")}`;
  const edits = [
    `first\n${before}`,
    `${before}last`,
    before.slice(0, -1),
    before.replace("  call 9000\n", ""),
    before.replace("  call 5000\n", "one\n").replace("  call 15000\n", "two\nthree\n"),
    before.replaceAll(/call 1(\d{4})\n/g, "other $1\n"),
  ];
  for (const after of edits) {
    const hunks = differ()(before, after, 3);
    assert.equal(applyPatch(before, hunks), after);
    const [, line, text] = /^@@ -(\d+),.*\n(?:\+.*\n)* (.*)/.exec(hunks);
    assert.equal(before.split("\n")[Number(line) - 1], text);
  }
  const named = differ({ namesFunctions: true })(before, before.replace("call 2900\n", "x\n"), 3);
  assert.match(named, /^@@ .* @@ function outer\(\)/);
});
