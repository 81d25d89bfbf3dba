// Reviews go on after the repository's folder, or a file in it, has moved.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { numbered } from "../subject/support.ts";
import { approval, objection } from "../support/answers.ts";
import { createSandbox, writeFiles } from "../support/sandbox.ts";
import { localReviewer } from "./local.ts";

const RESOLVED = approval({ F1: "resolved" });

function setUp(t) {
  const box = createSandbox(t);
  box.commit({ "a.js": numbered(30) });
  box.git("switch", "-qc", "work");
  box.write({ "a.js": `${numbered(30)}const mine = 1;\n` });
  const cwd = join(box.home, "moved");
  return {
    ...box,
    ...localReviewer(box),
    there: { cwd },
    move: () => fs.renameSync(box.project, cwd),
  };
}

test("a moved repository keeps its approval, and pays for no new round", (t) => {
  const box = setUp(t);
  const first = box.review(approval(), ["--read-project"]);
  box.move();
  assert.equal(box.clonst(["check"], box.there).status, 0);
  const again = box.review(null, ["--continue"], box.there);
  assert.deepEqual([again.thread_id, again.consensus, again.round], [first.thread_id, true, 1]);
});

for (const flag of ["--continue", "--thread"]) {
  test(`a moved repository keeps its finding and its pinned base, and ${flag} goes on`, (t) => {
    const box = setUp(t);
    const { thread_id } = box.review(objection(["Wrong"]), ["--read-project"]);
    box.commit();
    // As after an earlier release, which noted no sighting.
    if (flag === "--thread") fs.rmSync(join(box.clonstHome, "repositories.jsonl"));
    box.move();
    assert.match(box.clonst(["check", "--base", "main"], box.there).stdout, /F1 is open/);
    writeFiles(box.there.cwd, { "a.js": `${numbered(30)}const mine = 2;\n` });
    const args = flag === "--thread" ? [flag, thread_id] : [flag];
    const second = box.review(RESOLVED, [...args, "--read-project"], box.there);
    assert.deepEqual([second.thread_id, second.round], [thread_id, 2]);
    assert.equal(box.clonst(["check", "--base", "main"], box.there).status, 0);
    assert.equal(box.clonst(["check"], box.there).status, 0);
  });
}

test("a new review after a move takes over the finding, and `close` finds the old review", (t) => {
  const box = setUp(t);
  const { thread_id } = box.review(objection(["Wrong"]));
  box.move();
  assert.match(box.clonst(["close"], box.there).stdout, new RegExp(thread_id));
  assert.equal(box.review(RESOLVED, [], box.there).consensus, true);
  assert.match(box.lastPrompt(), /Wrong/);
  assert.equal(box.clonst(["check"], box.there).status, 0);
});

test("a review of pasted text and a moved worktree are continued too", (t) => {
  const box = setUp(t);
  const plan = box.review(objection(["No cap"]), ["-"], { input: "Refund anything." });
  box.move();
  const revised = box.review(RESOLVED, ["-", "--continue"], { ...box.there, input: "Cap it." });
  assert.equal(revised.thread_id, plan.thread_id);

  const tree = join(box.home, "tree");
  box.gitIn(box.there.cwd, "worktree", "add", "-q", tree);
  writeFiles(tree, { "b.js": "wrong\n" });
  const first = box.review(objection(["Wrong"]), [], { cwd: tree });
  writeFiles(tree, { "b.js": "right\n" });
  box.gitIn(tree, "worktree", "move", tree, `${tree}-2`);
  const second = box.review(RESOLVED, ["--continue"], { cwd: `${tree}-2` });
  assert.deepEqual([second.thread_id, second.consensus], [first.thread_id, true]);
});

test("a clone that takes over the old folder keeps its reviews apart from the moved repository's", (t) => {
  const box = setUp(t);
  const own = box.review();
  box.move();
  box.gitIn(box.home, "clone", "-q", box.there.cwd, box.project);
  box.clonst(["check"]);
  box.clonst(["check"], box.there);
  box.write({ "b.js": "new\n" });
  assert.notEqual(box.review(approval(), ["--continue"]).thread_id, own.thread_id);
  writeFiles(box.there.cwd, { "b.js": "new\n" });
  assert.match(box.clonst(["check"], box.there).stdout, /^covered +a\.js\nnot covered b\.js/);
});

for (const [kind, file] of [
  ["changed", "a.js"],
  ["new", "new.js"],
]) {
  test(`moving a ${kind} file after its approval needs a round that shows just the two paths`, (t) => {
    const box = setUp(t);
    box.write({ "a.js": numbered(30), [file]: `${numbered(30)}const mine = 1;\n` });
    const first = box.review(approval(), ["--base", "main"]);
    box.commit();
    box.git("mv", file, "moved.js");
    assert.match(box.clonst(["check", "--base", "main"]).stdout, /1 of 1 changed file is not/);

    const second = box.review(approval(), ["--continue", "--base", "main"]);
    assert.deepEqual([second.thread_id, second.round], [first.thread_id, 2]);
    assert.match(box.lastPrompt(), new RegExp(`moved.js \\(renamed from ${file}; same text\\)`));
    assert.doesNotMatch(box.lastPrompt(), /const mine/);
    assert.equal(box.clonst(["check", "--base", "main"]).status, 0);
    assert.equal(box.review(null, ["--continue"]).round, 2);

    box.write({ "moved.js": `${numbered(30)}const mine = 2;\n` });
    assert.equal(box.clonst(["check", "--base", "main"]).status, 1);
  });
}

test("a new review shows a move as two paths once, and a second opinion gets the text", (t) => {
  const box = setUp(t);
  box.review();
  box.git("mv", "a.js", "moved.js");
  assert.match(box.clonst(["check"]).stdout, /a\.js -> moved\.js +moved since it was approved/);
  box.review();
  assert.doesNotMatch(box.lastPrompt(), /const mine/);
  assert.equal(box.clonst(["check"]).status, 0);
  box.review();
  assert.match(box.lastPrompt(), /const mine/);
});

test("a file that is moved with a finding open on it is shown in full", (t) => {
  const box = setUp(t);
  box.review();
  box.review(objection(["Wrong"]));
  box.git("mv", "a.js", "moved.js");
  box.review();
  assert.match(box.lastPrompt(), /const mine/);
});
