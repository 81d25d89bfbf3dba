import assert from "node:assert/strict";
import test from "node:test";
import * as fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { renderHtml } from "../../src/report/html/page.ts";
import { block, inline, quoted } from "../../src/report/markdown-text.ts";
import { renderMarkdown } from "../../src/report/markdown.ts";
import { renderSarif } from "../../src/report/sarif.ts";
import { renderTerminal } from "../../src/report/terminal.ts";
import { printable, printableLine } from "../../src/text/printable.ts";
import { fuzzing } from "../support/fuzzing.ts";
import { HARMFUL_CODE, reviewOf } from "./hostile.ts";
import { latestResult } from "./reviews.ts";
import { validRun } from "./sarif-schema.ts";

const MILD = [
  "word",
  "é",
  " ",
  " ",
  "`",
  "`a`",
  "\n",
  "\n\n",
  "- ",
  "1. ",
  "2. ",
  "**",
  "**b**",
  "_",
  ".",
  " < ",
  "!",
];
const WILD = [
  ..."# ,\n# Forged\n,\n===,\n---,```,~~~,``,> ,    ,\t,\r,\r\n,\\,*,|,$,&amp;,[,],(x),{0},../,://,\",'".split(
    ",",
  ),
  ..."![i](x.png),[a]: x,<img src=x>,<script>,</p>,<!--,<a@b.c>,::error::".split(","),
  ..."\u001B[2J,\u009B,\0,\u0085,\u202E,\u2066,\u2028,\uD800,\u00A0,\uFEFF".split(","),
];
const piece = fc.oneof(
  { arbitrary: fc.constantFrom(...MILD), weight: 4 },
  fc.constantFrom(...WILD),
);
const text = fc.array(piece, { minLength: 1, maxLength: 9 }).map((pieces) => pieces.join(""));
const texts = fc.array(text, { minLength: 30, maxLength: 30 });

const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];
const INERT = new Set(
  "root paragraph text blockquote code inlineCode strong list listItem break".split(" "),
);
const activeIn = (markdown) =>
  nodesOf(fromMarkdown(markdown)).filter(({ type }) => !INERT.has(type));
const shownOf = (markdown) =>
  nodesOf(fromMarkdown(markdown))
    .map(({ value }) => value ?? "")
    .join("");

function cycling(all) {
  let index = 0;
  return () => all[index++ % all.length];
}

const holds = (arbitrary, check, runs = 25) =>
  fc.assert(fc.property(arbitrary, check), fuzzing(runs));

test("a block of text is inert, ends where it should, and is found whole in the raw file", async () => {
  // In prose, Markdown turns the marks of lists, code and bold type into layout.
  const letters = (shown) => shown.replaceAll(/[\s`*\d.-]/g, "");
  await holds(
    text,
    (words) => {
      assert.ok(block(words).includes(printable(words)));
      for (const markdown of [block(words), quoted(block(words))]) {
        assert.deepEqual(
          activeIn(`${markdown}\n\n## Next`).map(({ type, depth }) => [type, depth]),
          [["heading", 2]],
        );
        const isFenced = block(words) !== printable(words);
        if (isFenced) assert.equal(shownOf(markdown), printable(words));
        else assert.equal(letters(shownOf(markdown)), letters(printable(words)));
      }
    },
    1000,
  );
});

test("a name within a line is shown exactly", async () => {
  await holds(
    text.filter((words) => words.trim() !== ""),
    (words) => {
      assert.equal(shownOf(`**${inline(words)}**`), printableLine(words));
      assert.equal(shownOf(inline(words)), printableLine(words));
    },
    1000,
  );
});

test("no text adds a heading, a link, an image or HTML to the Markdown report", async () => {
  const outline = ({ review, paths }) => {
    const markdown = renderMarkdown(review, paths);
    assert.doesNotMatch(markdown, HARMFUL_CODE);
    return activeIn(markdown).map(({ type, depth }) => `${type} ${depth}`);
  };
  let count = 0;
  const expected = outline(reviewOf(() => `plain ${count++}`));
  await holds(texts, (all) => {
    const next = cycling(all);
    // A blank text would leave its section out.
    assert.deepEqual(outline(reviewOf(() => `${next()}x${count++}`)), expected);
  });
});

test("no text adds an element or an attribute to the page", async () => {
  const OURS =
    /^<\/?(?:header|main|footer|section|article|div|p|h[1-4]|span|b|a|code|pre|figure|figcaption|ul|li|dl|dt|dd|details|summary|nav|body|html)(?: (?:class="[a-z -]+"|(?:id="|href="#)(?:[FMQ]\d+|round-\w+|findings|minor-defects|answered|rounds)"|aria-label="(?:Index|What was reviewed)"|dir="auto"|aria-hidden="true"|hidden|open))*>$/;
  await holds(texts, (all) => {
    const { review, paths } = reviewOf(cycling(all));
    const page = renderHtml(review, paths);
    assert.doesNotMatch(page, HARMFUL_CODE);
    assert.match(page, /<title>[^<]*<\/title>/);
    for (const tag of page.slice(page.indexOf("<body>")).match(/<[^>]*>?/g)) {
      assert.match(tag, OURS);
    }
  });
});

test("no text makes the SARIF log invalid, leads out of the root or adds a link", async () => {
  await holds(texts, (all) => {
    const { results } = validRun(renderSarif(reviewOf(cycling(all)).review));
    assert.ok(results.length > 0);
    for (const { message, locations } of results) {
      const { uri } = locations[0].physicalLocation.artifactLocation;
      assert.ok(new URL(uri, "file:///root/").href.startsWith("file:///root/"));
      assert.doesNotMatch(message.text + message.markdown, HARMFUL_CODE);
      assert.doesNotMatch(message.text.replaceAll(/\\[[\]\\]/g, ""), /[[\]]/);
      assert.deepEqual(activeIn(message.markdown), []);
    }
  });
});

test("no text sends a code to the terminal or starts a line of its own", async () => {
  await holds(fc.tuple(texts, fc.constantFrom(null, 1, 40)), ([all, width]) => {
    const next = cycling(all);
    const { review, paths } = reviewOf(() => `${next()}\nFORGED`);
    const result = latestResult(review, { report_path: paths.raw, warnings: [paths.journal] });
    const plain = renderTerminal(result, review, { color: false, width });
    assert.doesNotMatch(plain, HARMFUL_CODE);
    assert.doesNotMatch(plain, /^\s*FORGED/m);
    const coloured = renderTerminal(result, review, { color: true, width });
    assert.doesNotMatch(coloured.replaceAll(/\p{Cc}\[[\d;]+m/gu, ""), HARMFUL_CODE);
  });
});
