import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { test } from "node:test";
import { foldDataRuns } from "../../src/subject/bulk/data-runs.ts";
import { answerLookUps } from "../../src/subject/look-ups/answer-look-ups.ts";
import { anchorQuote } from "../../src/subject/quotes/anchor.ts";
import { config, createReview, githubToken, numbered } from "../subject/support.ts";

const noise = (bytes, seed = "") =>
  createHash("shake256", { outputLength: bytes }).update(seed).digest();
const base64 = (bytes, seed = "") => noise(bytes, seed).toString("base64");
const wrapped = (data, line = (row) => row) =>
  data
    .match(/.{1,76}/g)
    .map(line)
    .join("\n");

const scopeOf = ({ blobs }, { snapshot }, projectPath = null) => ({
  snapshot,
  blobs,
  projectPath,
  config,
});
const lookUp = async (scope, file) =>
  (await answerLookUps([{ file, search: null, from: null, to: null }], scope)).text;

function notebook(code, plot) {
  const cells = [
    { cell_type: "markdown", metadata: {}, source: ["# Fees"] },
    {
      cell_type: "code",
      metadata: { tags: ["parameters"] },
      outputs: [
        {
          output_type: "display_data",
          data: { "image/png": base64(400_000, plot), "text/plain": ["OUTPUT"] },
        },
      ],
      source: ["import fees\n", code],
    },
  ];
  return JSON.stringify(
    { cells, metadata: { kernelspec: { name: "python3" } }, nbformat: 4 },
    null,
    1,
  );
}

test("a run of data becomes its length and hash, and every line keeps its number", () => {
  const texts = [
    `<img src="data:image/png;base64,${base64(3_000_000)}">\nend();`,
    `code = "0x${noise(2000).toString("hex")}"\nend();`,
    `${wrapped(base64(3000))}\nend();`,
    `logo =\n${wrapped(base64(3000), (row) => `  "${row}" +`)}\nend();`,
  ];
  for (const text of texts) {
    const folded = foldDataRuns(text);
    assert.match(
      folded,
      /\[(base64|hex) data not shown: \d+ characters.*, hash [\da-f]{12}\][^]*\nend\(\);$/,
    );
    assert.ok(folded.length < 250, folded.slice(0, 300));
    assert.equal(folded.split("\n").length, text.split("\n").length);
    assert.equal(foldDataRuns(folded), folded);
  }
  assert.notEqual(foldDataRuns(base64(3000, "one")), foldDataRuns(base64(3000, "other")));
});

test("code is never taken for data, even where it is encoded", () => {
  const script = Buffer.from(numbered(300, "rm -rf folder"));
  const texts = [
    `total=${Array.from({ length: 400 }, (_, at) => `netPrice${at}`).join("+")}`,
    `total=${Array.from({ length: 400 }, (_, at) => `FEE${at}`).join("+")}`,
    `prime = ${"1234567890".repeat(200)}`,
    `eval(atob("${script.toString("base64")}"))`,
    `run(bytes.fromhex("${script.toString("hex")}"))`,
    `powershell -e ${Buffer.from(script.toString(), "utf16le").toString("base64")}`,
    wrapped(script.toString("base64")),
    Array.from({ length: 40 }, (_, at) => `"${noise(32, String(at)).toString("hex")}",`).join("\n"),
  ];
  for (const text of texts) assert.equal(foldDataRuns(text), text);
  const between = `a = "${base64(3000)}"+steal()+"${base64(3000, "b")}";`;
  assert.match(foldDataRuns(between), /"\+steal\(\)\+"/);
});

test("an edit beside changed data fits, and look-ups and quotes agree with what was sent", async (t) => {
  const review = createReview(t);
  const page = (seed, call) =>
    `<pre>\n${wrapped(base64(57 * 6000, seed))}\n</pre>\n<script>${call}</script>\n`;
  review.commit({ "page.html": page("one", "old()"), "other.html": `<i>${base64(9000)}</i>\n` });
  review.write({ "page.html": page("other", "fresh()") });
  const taken = await review.take();
  assert.match(
    taken.text,
    /-\[base64 data not shown: 456000 characters on 6000 lines.*\n\+\[base64[^]*\+<script>fresh/,
  );
  const scope = scopeOf(review, taken, review.project);
  assert.equal((await anchorQuote(scope, { file: "page.html", quote: "fresh()" })).line, 6003);
  assert.match(await lookUp(scope, "other.html"), /<i>\[base64 data not shown: 12000 characters/);
});

test("a notebook is its cells' source, and a finding in it gets the line of the file", async (t) => {
  const review = createReview(t);
  review.commit({
    "fees.ipynb": notebook("rate = 1", "one"),
    "same.ipynb": notebook("kept = 1", "one"),
  });
  const edited = notebook(`rate = "2"\n[[markdown cell]]\nlogin("${githubToken()}")`, "other");
  review.write({ "fees.ipynb": edited });
  const taken = await review.take();
  assert.match(
    taken.text,
    /notebook, shown as its cells' source[^]*\[\[code cell, tags \["parameters"\]\]\]\n import fees\n-rate = 1\n\+rate = "2"\n/,
  );
  assert.match(taken.text, /\[\[markdown cell\]\] +\(no heading.*\n\+login\("\[REDACTED/);
  assert.doesNotMatch(taken.text, /OUTPUT|base64/);

  const scope = scopeOf(review, taken, review.project);
  const { line } = await anchorQuote(scope, { file: "fees.ipynb", line: 6, quote: 'rate = "2"' });
  assert.match(edited.split("\n")[line - 1], /rate = /);
  assert.match(await lookUp(scope, "same.ipynb"), /cells' source[^]*kept = 1\n/);
});

test("a change of outputs alone is named, and a broken notebook is shown as it is", async (t) => {
  const review = createReview(t);
  review.commit({ "fees.ipynb": notebook("rate = 1", "one") });
  review.write({
    "fees.ipynb": notebook("rate = 1", "other"),
    "broken.ipynb": '{ "cells": [ run()',
  });
  for (let round = 1; round <= 2; round++) {
    const { text } = await review.take();
    assert.match(text, /fees.ipynb \(modified; .*no cell's source changed, only outputs/);
    assert.match(text, /"cells": \[ run\(\)/);
  }
});

test("deleted files go by name and size only where they would not fit, and can be looked up", async (t) => {
  const review = createReview(t);
  const names = Array.from({ length: 40 }, (_, at) => `old/f${at}.js`);
  review.commit(Object.fromEntries(names.map((name, at) => [name, numbered(900, `call${at}();`)])));
  rmSync(review.at(names[0]));
  assert.match((await review.take()).text, /-call0\(\); 900\n/);

  rmSync(review.at("old"), { recursive: true });
  review.write({ "new.js": "fresh();\n" });
  const taken = await review.take();
  const [, named] = /==== (\S+) \(deleted; 1\d{4} bytes, not shown.*look it up/.exec(taken.text);
  assert.equal(taken.paths.length, 41);
  assert.ok(Buffer.byteLength(taken.text) <= config.max_subject_bytes + 5000);
  assert.match(taken.text, /fresh\(\)/);
  assert.match(taken.warnings.join(), /only the name and size of \d+ deleted files/);
  assert.match(
    await lookUp(scopeOf(review, taken), named),
    /deleted; as it was before[^]*call\d+\(\); 1\n/,
  );
});

test("base64 is shortened in a JSON string that escapes its slashes or its line breaks", () => {
  const data = base64(3000);
  for (const escaped of [
    data.replaceAll("/", "\\/"),
    `${wrapped(data).replaceAll("\n", "\\n")}\\n`,
  ]) {
    assert.match(
      foldDataRuns(`{"a": "${escaped}"}`),
      /^\{"a": "\[base64 data not shown: [^\]]+\]"\}$/,
    );
  }
  const script = Buffer.from("rm -rf /; echo done\n".repeat(100)).toString("base64");
  const words = "DeleteAllOrders\\nRefund\\n".repeat(100);
  for (const kept of [wrapped(script).replaceAll("\n", "\\n"), words]) {
    assert.equal(foldDataRuns(kept), kept);
  }
});
