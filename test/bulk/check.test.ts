import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { localReviewer } from "../approvals/local.ts";
import { numbered } from "../subject/support.ts";
import { approval } from "../support/answers.ts";
import { createSandbox } from "../support/sandbox.ts";

function change(t, { folders, files, limit }) {
  const box = createSandbox(t);
  const local = localReviewer(box);
  const settings = JSON.parse(readFileSync(join(box.clonstHome, "config.json"), "utf8"));
  box.configure({ ...settings, max_subject_bytes: limit });
  box.commit();
  for (let at = 0; at < files; at++) {
    box.write({ [`p${at % folders}/f${at}.js`]: numbered(60, `call${at}();`) });
  }
  function runSuggestion() {
    const [, words] = /^ {2}clonst review (.*)$/m.exec(local.clonst(["check"]).stdout);
    assert.equal(local.review(approval(), words.split(" ")).consensus, true);
    return words;
  }
  return { ...box, ...local, runSuggestion };
}

test("on a large change, check names what needs attention, counts the rest, and suggests a command that works", (t) => {
  const { write, clonst, runSuggestion } = change(t, { folders: 3, files: 60, limit: 30_000 });
  write({ "README.md": "Words\n" });
  const { stdout } = clonst(["check"]);
  assert.equal(stdout.match(/^not covered p/gm).length, 40);
  assert.match(stdout, /^exempt +1 file +1 documentation$[^]*^not covered 20 more files/m);
  assert.equal(JSON.parse(clonst(["check", "--format", "json"]).stdout).uncovered.length, 60);
  assert.equal(runSuggestion(), "--continue --uncommitted --split");
  assert.equal(clonst(["check"]).status, 0);

  write({ "p1/f1.js": "edited();\n" });
  assert.match(
    clonst(["check"]).stdout,
    /^covered +59 files\n.*\nnot covered p1\/f1.js +changed since/,
  );
});

test("beyond the limit of parts, check suggests where to begin", (t) => {
  const { runSuggestion } = change(t, { folders: 8, files: 200, limit: 4000 });
  assert.equal(runSuggestion(), "--uncommitted p0 --split");
});
