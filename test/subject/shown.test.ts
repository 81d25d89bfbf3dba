import assert from "node:assert/strict";
import test from "node:test";
import iconv from "iconv-lite";
import { renderDifference, renderRules } from "../../src/subject/render/snapshot-text.ts";
import { createReview, githubToken } from "./support.ts";

test("the stand-in for a minified file never takes the place of another file's text", async (t) => {
  const box = createReview(t);
  const packed = "run();".repeat(500);
  box.commit({ "a.js": packed });
  box.write({ "a.js": "one\n", "b.ts": packed });
  assert.ok((await box.take()).text.includes(packed));
  box.write({ "c.ts": packed });
  assert.equal((await box.take()).text.split(packed).length, 3);
});

test("a document that is renamed to code is shown whole", async (t) => {
  const box = createReview(t);
  box.commit({ "draft.md": "neverReviewed();\n" });
  box.git("mv", "draft.md", "run.js");
  assert.match((await box.take()).text, /run.js \(new file; whole text\)\nneverReviewed/);
});

test("a named path that is ignored or misspelt is warned of", async (t) => {
  const box = createReview(t);
  box.commit({ ".gitignore": "built.js\n" });
  box.write({ "src/a.js": "a\n", "built.js": "b\n" });
  const { warnings } = await box.take({
    scope: "uncommitted",
    paths: ["src", "*.js", "built.js", "tpyo.js"],
  });
  assert.match(warnings.join(), /^Git shows no change in built.js, tpyo.js\./);
});

test("a new file that reached the base is not called removed", async (t) => {
  const box = createReview(t);
  box.commit();
  box.git("checkout", "-qb", "work");
  box.commit({ "merged.js": "m\n" });
  box.write({ "a.js": "a\n" });
  const first = await box.take({ scope: "branch" });
  box.git("branch", "-f", "main");
  const second = await box.take({ scope: "branch" });
  assert.match(
    renderDifference(first.snapshot, second.snapshot, box.blobs),
    /merged.js \(left the subject; the base moved/,
  );
});

test("each copy of a credential is named", async (t) => {
  const box = createReview(t);
  box.commit();
  box.write({ "a.js": githubToken(), "b.js": githubToken() });
  assert.match((await box.take()).warnings.join(), /in a.js, line 1.*in b.js, line 1/);
});

test("a file that git would encrypt is not sent, even before its first commit", async (t) => {
  const box = createReview(t);
  box.commit({ ".gitattributes": "prod.yml filter=git-crypt\n" });
  box.git("config", "filter.git-crypt.clean", "git-crypt clean");
  box.write({ "prod.yml": "word: sunshine\n", "a.js": "a\n" });
  for (const target of [{ scope: "uncommitted" }, { scope: "files", paths: ["."] }]) {
    const { text, omitted } = await box.take(target);
    assert.match(omitted["prod.yml"], /encrypted in git/);
    assert.doesNotMatch(text, /sunshine/);
  }
});

test("a change of one stray byte in a UTF-8 file shows", async (t) => {
  const box = createReview(t);
  const priced = (sign) => Buffer.concat([Buffer.from('// é ü\n"'), Buffer.of(sign, 0x22, 0x0a)]);
  box.commit({ "a.js": priced(0xa3) });
  box.write({ "a.js": priced(0xa5) });
  const { text, warnings } = await box.take();
  assert.match(text, / \/\/ é ü\n-"⟦0xA3⟧"\n\+"⟦0xA5⟧"/);
  assert.match(warnings.join(), /a.js: some bytes are not UTF-8/);
});

test("source and rules in Shift-JIS are read rightly, and a new encoding is named", async (t) => {
  const box = createReview(t);
  const rules = "金額は必ず整数で計算すること。\n";
  box.commit({ "a.c": 'puts("表");\n', "CLONST.md": iconv.encode(rules, "shift_jis") });
  box.write({ "a.c": iconv.encode('puts("表");\nexit(0);\n', "shift_jis") });
  const { text, warnings, snapshot } = await box.take();
  assert.match(text, /encoding changed from UTF-8 to Shift_JIS.*\n.*\n puts\("表"\);\n\+exit/);
  assert.ok(renderRules(snapshot, box.blobs).includes(rules));
  assert.match(warnings.join(), /a.c: .*read as Shift_JIS.*CLONST.md: .*read as Shift_JIS/);
});
