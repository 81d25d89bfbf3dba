import assert from "node:assert/strict";
import test from "node:test";
import { table } from "../../src/cli/table.ts";
import { clipped, wrapped } from "../../src/cli/text.ts";

const CODER = "👩‍💻";

test("a text is cut between whole characters, from either side", () => {
  assert.equal(clipped(`${CODER}${CODER}abc`, 4), `${CODER}…`);
  assert.equal(clipped(`abc${CODER}e\u0301`, 4, "start"), `…${CODER}e\u0301`);
  assert.equal(clipped("日本語", 6), "日本語");
});

test("columns line up behind emoji, flags and wide letters", () => {
  const rows = [CODER, "🇫🇷", "日", "ab"].map((text) => [{ text }, { text: "|" }]);
  assert.equal(table(rows, 80), `${CODER}  |\n🇫🇷  |\n日  |\nab  |`);
});

test("wrapping keeps a command and a path as they are", () => {
  const path = "/a/long/cafe\u0301/path";
  assert.equal(
    wrapped(`Run \`git add -A\` in ${path}`, 12, 2),
    `  Run\n  \`git add -A\`\n  in\n  ${path}`,
  );
});
