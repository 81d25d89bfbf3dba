import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { sha256 } from "../../src/text/hash.ts";
import { createReview, errorWith, fingerprint } from "./support.ts";

/** A program that leaves a file in the sandbox when it is run. */
function tripwire(box) {
  const path = join(box.home, "tripwire");
  fs.writeFileSync(path, `#!/bin/sh\ntouch "${box.home}/ran"\ncat\n`, { mode: 0o755 });
  return path;
}

test("no scope writes to the repository or runs a program that its or a submodule's configuration names", async (t) => {
  const box = createReview(t);
  const program = tripwire(box);
  const attributes = "*.js filter=x diff=x\n*.py filter=a=b\n";
  box.commit({ "a.js": "a\n", "b.py": "b\n", "touched.js": "t\n", ".gitattributes": attributes });
  box.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", box.project, "sub");
  box.commit({ "c.js": "c\n" });
  box.write({ "a.js": "staged\n" });
  box.git("add", "a.js");
  box.git("update-index", "--split-index");
  box.gitIn(box.at("sub"), "commit", "-qm", "Moved", "--allow-empty");
  const keys = [
    "core.fsmonitor",
    "filter.x.clean",
    "filter.x.process",
    "filter.a=b.clean",
    "diff.x.textconv",
    "diff.external",
  ];
  for (const folder of [box.project, box.at("sub")]) {
    for (const key of keys) box.gitIn(folder, "config", key, program);
    box.gitIn(folder, "config", "filter.x.required", "true");
  }
  fs.copyFileSync(program, box.at(".git/hooks/post-index-change"));
  box.write({ "a.js": "x\r\n", "b.py": "y\r\n", "touched.js": "t\n", "sub/a.js": "z\r\n" });
  const before = fingerprint(box.home);
  const { paths, omitted, text } = await box.take();
  assert.deepEqual(paths, ["a.js", "b.py", "sub"]);
  assert.match(text, /-Subproject commit \w+\n\+Subproject commit/);
  assert.match(omitted["sub/"], /inside a submodule/);
  for (const scope of ["staged", "branch", "commit"]) await box.take({ scope });
  assert.deepEqual(fingerprint(box.home), before);
});

test("a sparse index is read without a write, and absent files are no deletions", async (t) => {
  const box = createReview(t);
  box.commit({ "in/a.js": "a\n", "out/b.js": "b\n" });
  box.git("sparse-checkout", "set", "--sparse-index", "in");
  box.write({ "in/a.js": "staged\n" });
  box.git("add", "in");
  const before = fingerprint(box.home);
  for (const scope of ["uncommitted", "staged"]) {
    assert.deepEqual((await box.take({ scope })).paths, ["in/a.js"]);
  }
  assert.deepEqual(fingerprint(box.home), before);
});

test("a partial clone fetches nothing", async (t) => {
  const box = createReview(t);
  box.commit({ "a.js": "one\n" });
  box.commit({ "a.js": "two\n" });
  box.git("config", "uploadpack.allowFilter", "true");
  const root = join(box.home, "partial");
  box.git("clone", "-q", "--filter=blob:none", `file://${box.project}`, root);
  const before = fingerprint(box.home);
  await assert.rejects(
    box.take({ scope: "commit", root }),
    errorWith("invalid_input", /never fetches/),
  );
  assert.deepEqual(fingerprint(box.home), before);
});

test("a hook's variables lead to no other repository, and its pending index is the one that is staged", async (t) => {
  const box = createReview(t);
  box.commit({ "a.js": "one\n" });
  box.write({ "a.js": "two\n" });
  box.git("add", "a.js");
  fs.copyFileSync(box.at(".git/index"), box.at(".git/next-index"));
  box.git("reset", "-q");
  t.after(() => ["GIT_DIR", "GIT_INDEX_FILE"].forEach((name) => delete process.env[name]));
  Object.assign(process.env, { GIT_DIR: box.home, GIT_INDEX_FILE: join(box.home, "index") });
  assert.deepEqual((await box.take()).paths, ["a.js"]);
  process.env.GIT_INDEX_FILE = box.at(".git/next-index");
  assert.deepEqual((await box.take({ scope: "staged" })).paths, ["a.js"]);
});

test("files that differ only by autocrlf or by an LFS pointer are no changes", async (t) => {
  const box = createReview(t);
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${sha256("data\n")}\nsize 5\n`;
  box.commit({ "a.js": "one\ntwo\n", "b.js": "same\n", "data.csv": pointer });
  box.git("config", "core.autocrlf", "true");
  box.write({ "a.js": "one\r\n2\r\n", "b.js": "same\r\n", "data.csv": "data\n" });
  const { paths, text } = await box.take();
  assert.deepEqual(paths, ["a.js"]);
  assert.match(text, / one\n-two\n\+2\n/);
});
