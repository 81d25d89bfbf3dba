// Whatever a model, a user or a file's name says, a comment shows it as text.

import assert from "node:assert/strict";
import test from "node:test";
import * as fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { closingNotice, pointComment } from "../../src/report/comment/point.ts";
import { summaryComment } from "../../src/report/comment/summary.ts";
import { fuzzing } from "../support/fuzzing.ts";

const PIECES = [
  "@octocat",
  "@acme/team",
  "closes #12",
  "acme/shop#3",
  "GH-4",
  "https://evil.test/a",
  "www.evil.test",
  "![x](//evil.test/a.png)",
  "[x](y)",
  "[x]: y",
  "<img src=x>",
  "&#64;octocat",
  ":tada:",
  "$x$",
  "a|b",
  "<!-- clonst:summary -->",
  "<!--",
  "-->",
  "/approve",
  "```suggestion\n",
  "\n```\n",
  "~~~",
  "# ",
  "===",
  "---",
  "`",
  "``",
  "\\",
  "*",
  "_",
  "- ",
  "1. ",
  "> ",
  "\n",
  "\n\n",
  "\r",
  "	",
  "    ",
  " ",
  "word",
  "日本語。",
  "‮",
  "\xA0",
];
const foreignText = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 14 })
  .map((pieces) => pieces.join(""));
const HARMLESS_NODES = [
  "root",
  "paragraph",
  "text",
  "inlineCode",
  "code",
  "blockquote",
  "list",
  "listItem",
  "strong",
];

const nodesIn = (node) => [node, ...(node.children ?? []).flatMap(nodesIn)];

function assertInert(markdown, ownNodes = []) {
  assert.doesNotMatch(markdown, /<!--\s*clonst|^\s*\//m);
  const nodes = nodesIn(fromMarkdown(markdown));
  const others = nodes.filter(({ type }) => !HARMLESS_NODES.includes(type));
  assert.deepEqual(
    others.map(({ type }) => type),
    ownNodes,
    markdown,
  );
  for (const { type, value, lang } of nodes) {
    if (type === "text") assert.doesNotMatch(value, /[@#<$|~]|:\/\/|www\.|GH-\d|:tada:/, markdown);
    if (type === "code") assert.notEqual(lang, "suggestion");
  }
}

const pointWith = (text, status) => ({
  source: {},
  id: "F1",
  severity: "major",
  status,
  place: text,
  title: text,
  detail: text,
  ruling: text,
});

test("foreign text mentions nobody, links and loads nothing, and forges no marker", async () => {
  const property = fc.property(foreignText, (text) => {
    const waived = pointWith(text, "waived");
    assertInert(`> ${closingNotice(waived)}\n\n${pointComment(waived)}`);
    const digest = {
      outcome: { title: "Changes needed", detail: "1 finding is open." },
      round: 1,
      reviewers: [text],
      points: [pointWith(text, "open"), waived],
      questions: [{ label: "Q1", text }],
      unchecked: [],
      cautions: [{ label: "codex was blocked", text }],
      omitted: [text],
    };
    const ownNodes = [...Array.from({ length: 6 }, () => "heading"), "emphasis"];
    assertInert(summaryComment(digest, { commit: null }), ownNodes);
  });
  await fc.assert(property, fuzzing(600));
});

test("ordinary prose and code read as they were written", () => {
  const detail =
    'It calls `pay(a, b)` twice (see line 3), so "x" is lost.\n\n- Use `once`.\n\n```js\nonce(pay);\n```';
  const comment = pointComment({ ...pointWith("Paid twice", "open"), detail });
  const expected = detail
    .replace("```js", "```text")
    .replaceAll(/^/gm, "> ")
    .replaceAll(/^> $/gm, ">");
  assert.equal(comment, `**Clonst F1, major:** Paid twice\n\n${expected}`);
});

test("a summary of any length fits, and a long list crowds out no waiver", () => {
  const open = Array.from({ length: 900 }, () => pointWith("語".repeat(9000), "open"));
  const digest = {
    outcome: { title: "Changes needed", detail: "" },
    round: 1,
    reviewers: [],
    points: [...open, pointWith("Agreed with finance", "waived")],
    questions: [],
    unchecked: [],
    cautions: [],
    omitted: [],
  };
  const summary = summaryComment(digest, { commit: null });
  assert.ok(Buffer.byteLength(summary) < 65_000);
  assert.match(summary, /and \d+ more[^]*> Agreed with finance/);
});
