import assert from "node:assert/strict";
import * as fs from "node:fs";
import { basename } from "node:path";
import test from "node:test";
import { sha256 } from "../../src/text/hash.ts";
import { config } from "../subject/support.ts";
import { writeFiles } from "../support/sandbox.ts";
import { objection, setUp } from "./rig.ts";

const RESOLVED = { rulings: [{ id: "F1", ruling: "resolved", reason: "" }] };

test("a fix that undoes a committed snapshot is covered", async (t) => {
  const box = setUp(t);
  box.write({ "a.js": "kept\n", "b.js": "wrong\n", "new.js": "needless\n" });
  const round = box.open();
  await round(objection("b.js"));
  box.commit();
  box.write({ "b.js": "b\n" });
  fs.rmSync(box.at("new.js"));
  await round(RESOLVED);
  assert.deepEqual((await box.check()).covered, ["b.js", "new.js"]);
});

test("a file that merely leaves the target is not taken as undone", async (t) => {
  const box = setUp(t);
  box.write({ "a.js": "kept\n", "b.js": "guard\n" });
  const round = box.open();
  await round(objection("a.js"));
  box.commit();
  await round(RESOLVED, { scope: "uncommitted", paths: ["a.js"] });
  box.write({ "b.js": "b\n" });
  assert.equal(await box.failing(), "b.js: not reviewed");
});

test("a review that goes on to further work keeps what it approved", async (t) => {
  const box = setUp(t);
  box.write({ "b.js": "two\n" });
  const round = box.open();
  await round();
  box.commit();
  box.write({ "a.js": "wrong\n" });
  await round(objection("a.js"));
  assert.equal(await box.failing({ scope: "commit" }), "");
  assert.match(await box.failing(), /^a.js: F1 is open/);
});

test("a change of scope covers a fix, but no commit that no round showed", async (t) => {
  for (const [between, expected] of [
    [{}, /^$/],
    [{ "b.js": "unseen\n" }, /only a later part/],
  ]) {
    const box = setUp(t);
    box.git("checkout", "-qb", "work");
    box.write({ "b.js": "wrong\n" });
    const round = box.open();
    await round(objection("b.js"));
    box.commit(between);
    box.commit({ "b.js": "right\n" });
    await round(RESOLVED, { scope: "commit" });
    assert.match(await box.failing({ scope: "branch" }), expected);
  }
});

test("going back to a version that a finding was raised against revives no approval", async (t) => {
  const box = setUp(t);
  box.write({ "b.js": "wrong\n" });
  await box.open()();
  const round = box.open();
  await round(objection("b.js"));
  box.write({ "b.js": "right\n" });
  await round(RESOLVED);
  assert.equal(await box.failing(), "");
  box.write({ "b.js": "wrong\n" });
  assert.match(await box.failing(), /F1 was raised against this version/);
});

test("an approval outlives an amend, a rebase and another worktree, but not a revert", async (t) => {
  const box = setUp(t);
  box.git("checkout", "-qb", "work");
  box.write({ "b.js": "two\n" });
  await box.open()();
  box.commit();
  box.git("commit", "-q", "--amend", "-m", "Reworded");
  box.git("checkout", "-q", "main");
  box.commit({ "other.js": "theirs\n" });
  const cwd = box.at(".git/trees/work");
  box.git("worktree", "add", "-q", cwd, "work");
  box.gitIn(cwd, "rebase", "-q", "main");
  assert.deepEqual((await box.check({ scope: "branch" }, { cwd })).covered, ["b.js"]);
  writeFiles(cwd, { "b.js": "b\n" });
  assert.equal((await box.check(undefined, { cwd })).uncovered.length, 1);
});

test("a staged Git LFS pointer is exempt, like the binary that it stands for", async (t) => {
  const box = setUp(t);
  box.commit({
    "model.bin": `version https://git-lfs.github.com/spec/v1\noid sha256:${sha256("")}\nsize 5\n`,
  });
  assert.deepEqual((await box.check({ scope: "commit" })).exempt, [
    { file: "model.bin", reason: "stored in Git LFS" },
  ]);
});

test("a review of files holds where git ignores the file system's modes", async (t) => {
  const box = setUp(t);
  box.git("config", "core.filemode", "false");
  box.git("update-index", "--chmod=+x", "a.js");
  box.write({ "a.js": "one\n", "b.js": "two\n" });
  fs.chmodSync(box.at("b.js"), 0o755);
  await box.open({ scope: "files", paths: ["."] })();
  assert.deepEqual((await box.check()).covered, ["a.js", "b.js"]);
});

test("neither a program's name nor a denied folder above the repository exempts code", async (t) => {
  const box = setUp(t);
  box.write({ "bin/todo": "rm -r ~\n", TODO: "later\n" });
  assert.equal(await box.failing(), "bin/todo: not reviewed");
  const { uncovered } = await box.check(undefined, {
    config: { ...config, deny_read: [basename(box.home)] },
  });
  assert.match(uncovered.at(-1).reason, /deny_read matches the root or a folder above it/);
});
