import assert from "node:assert/strict";
import * as fs from "node:fs";
import test from "node:test";
import { numbered } from "../subject/support.ts";
import { objection, setUp } from "./rig.ts";

test("no change succeeds, and omitted files and those without logic are only listed", async (t) => {
  const box = setUp(t);
  assert.deepEqual(await box.check(), { covered: [], uncovered: [], exempt: [] });
  box.write({ "README.md": "r\n", ".env": "A=b\n", "big.js": numbered(90_000) });
  assert.deepEqual(
    (await box.check()).exempt.map(({ file }) => file),
    [".env", "README.md"],
  );
  assert.equal(await box.failing(), "big.js: not reviewed");
});

test("an approval outlives line ends and a commit, but not an edit or a new mode", async (t) => {
  const box = setUp(t);
  fs.renameSync(box.at("a.js"), box.at("moved.js"));
  box.write({ "b.js": "two\n" });
  await box.open()();
  box.write({ "b.js": "two\r\n" });
  assert.deepEqual((await box.check()).covered, ["b.js", "moved.js"]);
  assert.deepEqual((await box.check()).renamed, [{ file: "moved.js", from: "a.js" }]);
  box.write({ "b.js": "three\n" });
  assert.equal(await box.failing(), "b.js: changed since it was approved");
  box.commit({ "b.js": "two\n" });
  assert.equal((await box.check({ scope: "commit" })).covered.length, 2);
  fs.chmodSync(box.at("b.js"), 0o755);
  assert.match(await box.failing(), /^b.js/);
});

test("steps chain, an unreviewed commit breaks the chain, and a whole file mends it", async (t) => {
  const box = setUp(t);
  box.git("checkout", "-qb", "work");
  for (const text of ["one\n", "two\n"]) {
    box.write({ "b.js": text });
    await box.open()();
    box.commit();
  }
  assert.equal(await box.failing({ scope: "branch" }), "");
  box.commit({ "b.js": "unseen\n" });
  box.write({ "b.js": "last\n" });
  await box.open()();
  assert.match(await box.failing({ scope: "branch" }), /only a later part/);
  await box.open({ scope: "files", paths: ["b.js"] })();
  assert.equal(await box.failing({ scope: "branch" }), "");
});

test("a fix is covered from a snapshot that was committed between rounds", async (t) => {
  const box = setUp(t);
  box.write({ "b.js": "wrong\n" });
  const round = box.open();
  await round(objection("b.js"));
  assert.match(await box.failing(), /F1 is open/);
  box.commit();
  box.write({ "b.js": "right\n" });
  await round({ rulings: [{ id: "F1", ruling: "resolved", reason: "" }] });
  assert.deepEqual((await box.check()).covered, ["b.js"]);
});

test("an open question covers nothing, and a later finding ends the approval of its file alone", async (t) => {
  const box = setUp(t);
  box.write({ "a.js": "one\n", "b.js": "two\n" });
  await box.open()({ questions: [{ question: "Round up?", why_now: "", options: [] }] });
  assert.match(await box.failing(), /a.js: review .* is not finished/);
  await box.open()();
  await box.open()(objection("b.js"));
  assert.deepEqual((await box.check()).covered, ["a.js"]);
  await box.open()(objection(null));
  assert.deepEqual((await box.check()).covered, []);
});

test("an open finding keeps its version uncovered, whichever review came last", async (t) => {
  for (const answers of [
    [objection("b.js"), {}],
    [{}, objection("b.js")],
  ]) {
    const box = setUp(t);
    box.write({ "b.js": "two\n" });
    for (const answer of answers) await box.open()(answer);
    assert.match(await box.failing(), /^b.js: F1 is open/);
  }
});

test("a new empty file needs no review, also as the start of a chain, and emptying one does", async (t) => {
  const box = setUp(t);
  box.git("checkout", "-qb", "work");
  box.write({ "new.js": "" });
  assert.deepEqual((await box.check()).exempt, [{ file: "new.js", reason: "new and empty" }]);
  box.commit();
  box.write({ "new.js": "1;\n" });
  await box.open()();
  box.write({ "b.js": "" });
  assert.equal(await box.failing({ scope: "branch" }), "b.js: not reviewed");
});
