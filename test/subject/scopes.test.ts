import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { changedSince } from "../../src/subject/changed-since.ts";
import { renderDifference } from "../../src/subject/render/snapshot-text.ts";
import { writeFiles } from "../support/sandbox.ts";
import { createReview, errorWith, numbered } from "./support.ts";

test("edits, new files, deletions, renames, modes and dangling links are each named", async (t) => {
  const box = createReview(t);
  box.commit({
    "a.js": "one\n",
    "gone.js": "bye\n",
    "old.js": numbered(9),
    "run.sh": "run\n",
    "same.js": "same\n",
  });
  box.write({
    "a.js": "two\n",
    "新しい é.js": "fresh\n",
    "moved.js": numbered(10),
    "same.js": "same\n",
  });
  for (const name of ["gone.js", "old.js"]) fs.rmSync(box.at(name));
  fs.chmodSync(box.at("run.sh"), 0o755);
  fs.symlinkSync("/nowhere", box.at("link"));
  const { text, paths } = await box.take();
  assert.deepEqual(paths, ["a.js", "gone.js", "link", "moved.js", "run.sh", "新しい é.js"]);
  for (const part of [
    /-one\n\+two/,
    /gone.js \(deleted/,
    /symbolic link.*\n\/nowhere/,
    /renamed from old.js/,
    /100644 to 100755/,
    /\nfresh\n/,
  ]) {
    assert.match(text, part);
  }
});

test("committing between rounds hides nothing, also where there was no commit, and another branch is warned of", async (t) => {
  const box = createReview(t);
  box.git("init", "-q", "-b", "main");
  box.write({ "a.js": numbered(50) });
  const first = await box.take();
  box.commit();
  box.git("checkout", "-q", "--detach");
  const second = await box.take(undefined, { cwd: box.home });
  assert.equal(second.summary.subject_hash, first.summary.subject_hash);
  assert.equal(renderDifference(first.snapshot, second.snapshot, box.blobs), "");
  assert.match(second.warnings[0], /branch main.*detached/);
});

test("staged reads the index, and says so where nothing is staged", async (t) => {
  const box = createReview(t);
  box.commit({ "a.js": "one\n" });
  box.write({ "a.js": "two\n" });
  await assert.rejects(box.take({ scope: "staged" }), errorWith("nothing_to_review", /not staged/));
  box.git("add", "a.js");
  box.write({ "a.js": "three\n" });
  const { text, snapshot } = await box.take({ scope: "staged" });
  assert.match(text, /\+two\n$/);
  assert.deepEqual(await changedSince(snapshot), []);
  box.git("add", "a.js");
  assert.deepEqual(await changedSince(snapshot), ["a.js"]);
});

test("files edited after a snapshot are named", async (t) => {
  const box = createReview(t);
  box.write({ "a.js": "a\n", "b.js": "b\n", "c.js": "c\n" });
  const { snapshot } = await box.take({ scope: "files", paths: ["."] });
  box.write({ "a.js": "z\n", "b.js": "b\n" });
  fs.rmSync(box.at("c.js"));
  assert.deepEqual(await changedSince(snapshot), ["a.js", "c.js"]);
});

test("a branch's own work is reviewed where local main is behind, and after a rebase", async (t) => {
  const box = createReview(t);
  box.commit({ "a.js": "a\n" });
  const clone = join(box.home, "clone");
  const inClone = (...args) => box.gitIn(clone, ...args);
  box.git("clone", "-q", ".", clone);
  box.commit({ "theirs.js": "theirs\n" });
  inClone("fetch", "-q");
  inClone("checkout", "-q", "-b", "work", "origin/main");
  writeFiles(clone, { "mine.js": "mine\n" });
  inClone("add", "-A");
  inClone("commit", "-qm", "Mine");
  assert.deepEqual((await box.take({ scope: "branch", root: clone })).paths, ["mine.js"]);
  box.commit({ "more.js": "more\n" });
  inClone("pull", "-q", "--rebase", "origin", "main");
  assert.deepEqual((await box.take({ scope: "branch", root: clone })).paths, ["mine.js"]);
  assert.deepEqual((await box.take({ scope: "branch", ref: "main", root: clone })).paths, [
    "mine.js",
  ]);
});

test("a fix-up commit joins the review of HEAD, and a range is read as one change", async (t) => {
  const box = createReview(t);
  const root = box.commit({ "a.js": "a\n" });
  assert.deepEqual((await box.take({ scope: "commit", ref: root })).paths, ["a.js"]);
  box.commit({ "b.js": "b\n" });
  assert.deepEqual((await box.take({ scope: "commit", ref: "HEAD" })).paths, ["b.js"]);
  box.commit({ "c.js": "c\n" });
  assert.deepEqual((await box.take({ scope: "commit", ref: "HEAD" })).paths, ["b.js", "c.js"]);
  assert.deepEqual((await box.take({ scope: "commit", ref: `${root}..HEAD~1` })).paths, ["b.js"]);
  for (const ref of ["nope", "--output=x"]) {
    await assert.rejects(box.take({ scope: "commit", ref }), { kind: "invalid_input" });
  }
});

test("the edge of a shallow clone is not mistaken for a first commit", async (t) => {
  const box = createReview(t);
  box.commit({ "a.js": "a\n" });
  box.commit({ "b.js": "b\n" });
  const root = join(box.home, "shallow");
  box.git("clone", "-q", "--depth=1", `file://${box.project}`, root);
  await assert.rejects(
    box.take({ scope: "commit", root }),
    errorWith("invalid_input", /unshallow/),
  );
});

test("a merge in progress shows its conflict", async (t) => {
  const box = createReview(t);
  box.commit({ "a.js": "base\n" });
  box.git("checkout", "-qb", "other");
  box.commit({ "a.js": "theirs\n", "b.js": "b\n" });
  box.git("checkout", "-q", "main");
  box.commit({ "a.js": "ours\n" });
  assert.throws(() => box.git("merge", "other"));
  assert.match((await box.take()).text, /\+<<<<<<< HEAD/);
  box.write({ "own.js": "own\n" });
  box.git("add", "own.js");
  assert.match((await box.take({ scope: "staged" })).omitted["a.js"], /conflicts/);
});

test("a clean checkout names the worktree that has the change", async (t) => {
  const box = createReview(t);
  box.commit({ "a.js": "a\n" });
  const root = join(box.home, "linked");
  box.git("worktree", "add", "-q", root);
  writeFiles(root, { "a.js": "b\n" });
  await assert.rejects(box.take(), {
    kind: "nothing_to_review",
    message: /project\. Other worktrees.*linked/,
  });
  assert.equal(
    (await box.take({ scope: "uncommitted", root })).summary.origin.repository,
    box.at(".git"),
  );
});

test("paths and a chosen root narrow a scope, and what lies outside the root is warned of", async (t) => {
  const box = createReview(t);
  box.commit();
  box.write({ "app/[id]/a.ts": "a\n", "app/b.js": "b\n", "lib/c.ts": "c\n" });
  assert.deepEqual((await box.take({ scope: "uncommitted", paths: ["app/[id]"] })).paths, [
    "app/[id]/a.ts",
  ]);
  assert.deepEqual((await box.take({ scope: "uncommitted", paths: ["*.ts"] })).paths, [
    "app/[id]/a.ts",
    "lib/c.ts",
  ]);
  const { paths, warnings } = await box.take({ scope: "uncommitted", root: "lib" });
  assert.deepEqual(paths, ["lib/c.ts"]);
  assert.match(warnings[0], /not reviewed: app/);
  await assert.rejects(box.take({ scope: "files", root: "lib", paths: ["../app"] }), {
    kind: "invalid_input",
  });
  await assert.rejects(box.take({ scope: "files", paths: ["typo.ts"] }), {
    message: /typo.ts does not exist/,
  });
});

test("too much text is refused with the largest files, but a small edit of a large file is not", async (t) => {
  const box = createReview(t);
  box.commit({ "big.js": numbered(60_000) });
  box.write({ "big.js": numbered(60_001) });
  assert.ok((await box.take()).text.length < 1000);
  for (let at = 0; at < 300; at++) box.write({ [`f${at}.js`]: numbered(at === 7 ? 3000 : 2100) });
  await assert.rejects(box.take(), { kind: "too_large", message: /Largest: f7.js/ });
});

test("CRLF, UTF-16 and Windows-1252 files read like clean ones", async (t) => {
  const box = createReview(t);
  const utf16 = Buffer.from("\ufeffcafé €\r\n", "utf16le");
  box.write({
    a: "\ufeffcafé €\r\n",
    b: utf16,
    e: "café €\r",
    c: utf16.subarray(2),
    d: Buffer.from("caf\xe9 \x80\n", "latin1"),
  });
  const { snapshot } = await box.take({ scope: "files", paths: ["."] });
  assert.deepEqual(
    snapshot.files.map(({ after }) => box.blobs.get(after.blob)),
    Array(5).fill("café €\n"),
  );
});
