import assert from "node:assert/strict";
import * as fs from "node:fs";
import test from "node:test";
import { numbered } from "../subject/support.ts";
import { objection, setUp } from "./rig.ts";

const BRANCH = { scope: "branch", ref: "main" };

/** A branch `work` on a file of 30 lines. */
function setUpBranch(t, bytes = Buffer.from(numbered(30))) {
  const box = setUp(t);
  box.commit({ "a.js": bytes });
  box.git("checkout", "-qb", "work");
  function setLine(number, text, path = "a.js") {
    const lines = fs.readFileSync(box.at(path), "latin1").split("\n");
    fs.writeFileSync(box.at(path), lines.with(number - 1, text).join("\n"), "latin1");
  }
  async function approve(number, text) {
    setLine(number, text);
    await box.open()();
    box.commit();
  }
  function onMain(edit) {
    box.git("checkout", "-q", "main");
    edit();
    box.commit();
    box.git("checkout", "-q", "work");
  }
  function rebaseOver(edit) {
    onMain(edit);
    box.git("rebase", "-q", "main");
  }
  const rebased = async (target = BRANCH) => (await box.check(target)).rebased;
  return { ...box, setLine, approve, onMain, rebaseOver, rebased };
}

const CARRIERS = {
  "a rebase": [["rebase", "-q", "main"]],
  "a merge": [["merge", "-q", "--no-edit", "main"]],
  "a cherry-pick": [
    ["checkout", "-qb", "picked", "main"],
    ["cherry-pick", "work"],
  ],
};

for (const [name, commands] of Object.entries(CARRIERS)) {
  test(`an approval outlives ${name} over an edit of the same file, but no further edit`, async (t) => {
    const box = setUpBranch(t);
    await box.approve(5, 'const password = "hunter2-Xk29dkq8Zr";');
    box.onMain(() => box.setLine(20, "theirs"));
    for (const command of commands) box.git(...command);
    assert.deepEqual(await box.check(BRANCH), {
      covered: ["a.js"],
      uncovered: [],
      exempt: [],
      rebased: ["a.js"],
    });
    box.setLine(5, 'const password = "hunter3-Xk29dkq8Zr";');
    assert.equal(await box.failing(BRANCH), "a.js: changed since it was approved");
  });
}

test("a conflict that was resolved by hand is not covered, even with both sides kept", async (t) => {
  const box = setUpBranch(t);
  await box.approve(5, "mine");
  box.onMain(() => box.setLine(6, "theirs"));
  assert.throws(() => box.git("merge", "main"));
  box.git("checkout", "--ours", "a.js");
  box.setLine(6, "theirs");
  box.commit();
  assert.equal(await box.failing(BRANCH), "a.js: changed since it was approved");
});

test("dropping the new base's edit is not covered", async (t) => {
  const box = setUpBranch(t);
  await box.approve(5, "mine");
  const approved = fs.readFileSync(box.at("a.js"));
  box.rebaseOver(() => box.setLine(20, "guard"));
  box.commit({ "a.js": approved });
  assert.match(await box.failing(BRANCH), /^a.js/);
});

test("approvals and rebases may alternate, but an unreviewed commit breaks the chain", async (t) => {
  for (const isReviewed of [true, false]) {
    const box = setUpBranch(t);
    await box.approve(2, "first");
    box.rebaseOver(() => box.setLine(20, "theirs"));
    if (!isReviewed) box.setLine(12, "unseen");
    box.commit();
    await box.approve(5, "second");
    assert.deepEqual(await box.rebased(), isReviewed ? ["a.js"] : undefined);
    box.rebaseOver(() => box.setLine(25, "theirs again"));
    assert.deepEqual(await box.rebased(), isReviewed ? ["a.js"] : undefined);
  }
});

test("a second rebase does not lift a finding that was raised after the first", async (t) => {
  const box = setUpBranch(t);
  await box.approve(5, "mine");
  box.rebaseOver(() => box.setLine(20, "theirs"));
  await box.open(BRANCH)(objection("a.js"));
  assert.match(await box.failing(BRANCH), /F1 is open/);
  box.rebaseOver(() => box.setLine(25, "theirs again"));
  assert.match(await box.failing(BRANCH), /F1 is open/);
});

test("a rename or a new mode in the base, and a rename on the branch, are followed", async (t) => {
  const theirs = setUpBranch(t);
  await theirs.approve(5, "mine");
  theirs.rebaseOver(() => {
    theirs.setLine(20, "theirs");
    fs.chmodSync(theirs.at("a.js"), 0o755);
    theirs.git("mv", "a.js", "renamed.js");
  });
  assert.deepEqual(await theirs.rebased(), ["renamed.js"]);

  const mine = setUpBranch(t);
  mine.git("mv", "a.js", "renamed.js");
  mine.setLine(5, "mine", "renamed.js");
  await mine.open()();
  mine.commit();
  mine.rebaseOver(() => mine.setLine(20, "theirs"));
  assert.deepEqual(await mine.rebased(), ["renamed.js"]);
  mine.git("mv", "renamed.js", "again.js");
  assert.match(await mine.failing(BRANCH), /^again.js/);
});

test("a file in a legacy encoding with CRLF line ends is carried too", async (t) => {
  const box = setUpBranch(
    t,
    Buffer.from(`// café\n${numbered(30)}`.replaceAll("\n", "\r\n"), "latin1"),
  );
  await box.approve(5, "mine £\r");
  box.rebaseOver(() => box.setLine(20, "theirs\r"));
  assert.deepEqual(await box.rebased(), ["a.js"]);
});

test("an approval of a whole file does not cover taking lines out of a later version", async (t) => {
  const box = setUpBranch(t);
  await box.open({ scope: "files", paths: ["a.js"] })();
  const unguarded = fs.readFileSync(box.at("a.js"), "utf8");
  box.commit({ "a.js": `guard\n${unguarded}` });
  await box.approve(20, "mine");
  box.write({ "a.js": fs.readFileSync(box.at("a.js"), "utf8").replace("guard\n", "") });
  assert.match(await box.failing(), /^a.js/);
});
