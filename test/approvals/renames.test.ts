// The review of a rename shows two paths and a diff. It must not vouch for the rest of the text.

import assert from "node:assert/strict";
import test from "node:test";
import { numbered } from "../subject/support.ts";
import { setUpTeam } from "./team.ts";

const TEXT = numbered(20).replaceAll("\n", " // new\n").replaceAll("const", "let");

function setUp(t) {
  const team = setUpTeam(t);
  const author = team.clone();
  author.git("switch", "-qc", "work");
  function renameAndReview(from, to) {
    author.git("mv", from, to);
    assert.equal(author.review().consensus, true);
    author.commit();
  }
  function cloneWithNotes() {
    author.save();
    author.git("push", "-q", "origin", "work", "refs/notes/clonst");
    const ci = team.clone("--branch=work");
    ci.git("fetch", "-q", "origin", "refs/notes/clonst:refs/notes/clonst");
    return ci;
  }
  return { author, renameAndReview, cloneWithNotes };
}

test("an approved rename does not cover a text that nobody reviewed, here or by a note", (t) => {
  const { author, renameAndReview, cloneWithNotes } = setUp(t);
  author.commit({ "unseen.js": TEXT });
  renameAndReview("unseen.js", "moved.js");
  assert.doesNotMatch(author.lastPrompt(), /\/\/ new/);
  const refusal = /not covered moved\.js +only a later part/;
  assert.match(author.check().stdout, refusal);

  const ci = cloneWithNotes();
  assert.match(ci.check("--trust-notes").stdout, refusal);
  assert.equal(ci.clonst(["check", "--commit", "HEAD", "--trust-notes"]).status, 0);

  renameAndReview("moved.js", "unseen.js");
  assert.equal(author.check().status, 1);
});

test("a reviewed text stays covered through approved renames, here and by a note", (t) => {
  const { author, renameAndReview, cloneWithNotes } = setUp(t);
  author.write({ "new.js": TEXT });
  author.setLine(5, "const mine = 5;");
  author.review();
  author.commit();
  renameAndReview("new.js", "moved.js");
  renameAndReview("a.js", "c.js");
  renameAndReview("c.js", "d.js");
  assert.equal(author.check().status, 0);
  assert.equal(author.check("d.js").status, 0);
  assert.equal(cloneWithNotes().check("--trust-notes").status, 0);
});

test("a new review of an approved new file shows its move as two paths, and a copy whole", (t) => {
  const { author } = setUp(t);
  author.write({ "new.js": TEXT });
  author.review();
  author.git("add", "-A");
  author.git("mv", "new.js", "moved.js");
  assert.equal(author.check().status, 1);
  author.review();
  assert.match(author.lastPrompt(), /moved\.js[^\n]*new\.js/);
  assert.doesNotMatch(author.lastPrompt(), /\/\/ new/);
  assert.equal(author.check().status, 0);

  author.commit();
  author.write({ "copy.js": TEXT });
  author.review();
  assert.match(author.lastPrompt(), /\/\/ new/);
});
