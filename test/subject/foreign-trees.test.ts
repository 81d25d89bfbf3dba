import assert from "node:assert/strict";
import test from "node:test";
import { locateRepository } from "../../src/subject/git/repository.ts";
import { createReview } from "./support.ts";

test("a tree that git does not track is refused, and can be reviewed by its files", async (t) => {
  const box = createReview(t);
  box.commit({ ".gitignore": "ignored/\n", "a.js": "one\n" });
  box.write({
    "a.js": "the parent's change\n",
    "ignored/workspace/.jj/repo": "../../../.jj/repo",
    "ignored/workspace/src/a.js": "own\n",
    "ignored/copy/a.js": "own\n",
    "other/.hg/store/data": "history\n",
    "other/a.js": "own\n",
  });
  for (const [folder, message] of [
    ["ignored/workspace", /is in a jj workspace/],
    ["ignored/workspace/src", /is in a jj workspace/],
    ["ignored/copy", /is ignored by git/],
    ["other", /is in a Mercurial checkout/],
  ]) {
    const cwd = box.at(folder);
    for (const scope of ["uncommitted", "staged", "branch", "commit"]) {
      await assert.rejects(box.take({ scope }, { cwd, previous: null }), {
        kind: "invalid_input",
        message,
      });
    }
    assert.equal(await locateRepository(cwd), null);
    const { text } = await box.take({ scope: "files", paths: ["."] }, { cwd, previous: null });
    assert.match(text, /\nown\n/);
    assert.doesNotMatch(text, /parent's change|history|\.jj/);
  }
});

test("a new folder, a tracked one that is ignored, and jj beside git are all git's", async (t) => {
  const box = createReview(t);
  box.commit({ "vendor/a.js": "one\n" });
  box.commit({ ".gitignore": "vendor/\n" });
  box.write({ ".jj/.gitignore": "/*\n", "vendor/a.js": "two\n", "new/b.js": "b\n" });
  for (const folder of ["", "vendor", "new"]) {
    const { paths } = await box.take(undefined, { cwd: box.at(folder), previous: null });
    assert.deepEqual(paths, ["new/b.js", "vendor/a.js"]);
  }
});
