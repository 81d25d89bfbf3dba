import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { anchorQuote } from "../../src/subject/quotes/anchor.ts";
import { renderDifference, renderRules } from "../../src/subject/render/snapshot-text.ts";
import { writeFiles } from "../support/sandbox.ts";
import { config, createReview, githubToken, numbered } from "./support.ts";

test("secret, binary, lock, minified and excluded files are named and not sent", async (t) => {
  const box = createReview(t);
  box.commit();
  const hidden = {
    ".env": "HIDDEN",
    "a.bin": "HIDDEN\0\0\x01",
    "yarn.lock": "HIDDEN",
    "b.js": "HIDDEN();".repeat(500),
    "gen/c.js": "HIDDEN",
  };
  box.write({ ...hidden, "a.js": "a\n", ".env.example": "A=\n" });
  const { omitted, paths, text } = await box.take(undefined, {
    config: { ...config, exclude: ["gen/"] },
  });
  assert.deepEqual(Object.keys(omitted).sort(), Object.keys(hidden).sort());
  assert.deepEqual(paths, [".env.example", "a.js"]);
  assert.doesNotMatch(text, /HIDDEN/);
});

test("a secret file is not sent under a new name, by name, through a link or from inside its folder", async (t) => {
  const box = createReview(t);
  box.commit({ ".env": "A=one\nB=two\n" });
  box.git("mv", ".env", "settings.ini");
  box.write({ "settings.ini": "A=one\nB=two\nC=three\n" });
  writeFiles(box.home, { ".ssh/config": "Host a\n", ".docker/config.json": "{}" });
  fs.symlinkSync(join(box.home, ".ssh"), box.at("keys"));
  for (const target of [
    { scope: "uncommitted", paths: ["settings.ini"] },
    { scope: "files", root: box.home, paths: [".ssh/config"] },
    { scope: "files", root: box.at("keys"), paths: ["config"] },
    { scope: "files", root: join(box.home, ".docker"), paths: ["config.json"] },
    { scope: "files", paths: [".git/config"] },
    { scope: "files", root: box.at(".git"), paths: ["config"] },
  ]) {
    await assert.rejects(box.take(target), {
      kind: "nothing_to_review",
      message: /secret file|git's own/,
    });
  }
  await assert.rejects(box.take({ scope: "files", paths: ["keys/config"] }), {
    kind: "invalid_input",
  });
});

test("a token in a removed line is replaced, and a change of a token alone is still a change", async (t) => {
  const box = createReview(t);
  box.commit({ "a.js": `use("${githubToken()}");\n` });
  box.write({ "a.js": `go("${githubToken("b")}");\n` });
  const first = await box.take();
  assert.match(first.text, /-use\("\[REDACTED-\w+\]"\);\n\+go\("\[REDACTED-\w+\]"\)/);
  assert.match(first.warnings.join(), /a.js before the change, line 1/);
  box.write({ "a.js": `go("${githubToken("c")}");\n` });
  const second = await box.take();
  assert.notEqual(second.summary.subject_hash, first.summary.subject_hash);
  assert.match(
    renderDifference(first.snapshot, second.snapshot, box.blobs),
    /-go\("(\[REDACTED-\w+\])"\);\n\+go\("(?!\1)\[REDACTED-\w+\]"\)/,
  );
});

test("rules come from each folder on the way and from before the change, and never through a link", async (t) => {
  const box = createReview(t);
  box.commit({
    "CLONST.md": "old rule\n",
    "pay/clonst.MD": Buffer.from("\ufeffcents é\r\n", "utf16le"),
    "ui/CLONST.md": "unrelated\n",
    outside: "linked\n",
  });
  box.write({ "CLONST.md": `new rule ${githubToken()}\n`, "pay/x/a.js": "a\n" });
  fs.symlinkSync(box.at("outside"), box.at("pay/x/CLONST.md"));
  const { snapshot, warnings } = await box.take({ scope: "uncommitted", paths: ["pay/x/a.js"] });
  const rules = renderRules(snapshot, box.blobs);
  for (const rule of [
    /new rule \[REDACTED-\w+\]/,
    /before this change.*\nold rule/,
    /for pay\/\)\ncents é\n/,
  ]) {
    assert.match(rules, rule);
  }
  assert.doesNotMatch(rules, /unrelated|linked/);
  assert.match(warnings.join(), /pay\/x\/CLONST.md was not applied/);
  const content = { hash: "h", blob: box.blobs.put("A plan") };
  assert.match(
    renderRules((await box.take(null, { content, projectPath: box.project })).snapshot, box.blobs),
    /new rule/,
  );
});

test("a quote is found however it is written, and in the project only where that may be read", async (t) => {
  const box = createReview(t);
  box.commit({
    "src/a.js": `${numbered(3)}removed();\n`,
    "lib.js": `call("${githubToken()}");\n`,
    ".env": "A=b\n",
  });
  box.write({ "src/a.js": `twice();\nif (a) {\n  pay(a, b);\n}\ntwice();\n` });
  const { snapshot } = await box.take();
  fs.symlinkSync(box.at(".env"), box.at("link"));
  const find = (file, line, quote, projectPath = box.project) =>
    anchorQuote({ snapshot, blobs: box.blobs, projectPath, config }, { file, line, quote });
  for (const [file, line, quote, expected] of [
    ["src/a.js", 40, "pay(a,b);", 3],
    ["b/src/a.js", null, "+if (a) {\n+    pay(a, b);", 2],
    [null, 4, "twice();", 5],
    ["wrong.js", 1, "if (a) { ... b);", 2],
    [box.at("src/a.js"), 1, "-removed();", 4],
  ]) {
    const anchor = await find(file, line, quote);
    assert.deepEqual([anchor.anchored, anchor.file, anchor.line], [true, "src/a.js", expected]);
  }
  assert.match(
    (await find("lib.js", 9, "call(")).excerpt.lines.join("\n"),
    /^call\("\[REDACTED-\w+\]"\);$/,
  );
  assert.equal((await find("lib.js", 9, "call(", null)).anchored, false);
  for (const file of [".env", "link"]) {
    assert.deepEqual(await find(file, 7, "A=b"), { anchored: false, file, line: 7, excerpt: null });
  }
  assert.equal((await find("src/a.js", 1, " ")).anchored, null);
});

test("deleting a secret file hides no code that merely shares its brackets", async (t) => {
  const box = createReview(t);
  box.commit({ "credentials.json": '{\n"user": "a"\n}\n' });
  fs.rmSync(box.at("credentials.json"));
  box.write({ "a.c": "int main()\n{\n}\n" });
  assert.deepEqual((await box.take()).paths, ["a.c"]);
});
