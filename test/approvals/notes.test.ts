import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { lineOf } from "../../src/approvals/notes/format.ts";
import { approval, objection } from "../support/answers.ts";
import { gitCommandsIn, setUpTeam } from "./team.ts";

const NOTES = ["notes", "--ref", "clonst"];
const TRUST = "--trust-notes";

/** The branch `work` is pushed with the approval of its edit to a.js. */
function pushApproved(t) {
  const team = setUpTeam(t);
  const author = team.clone();
  author.git("switch", "-qc", "work");
  author.setLine(5, "const mine = 5;");
  author.review(objection(["Wrong"]));
  author.review(approval(), ["--continue", "--waive", "F1=It is meant so"]);
  author.commit();
  const [push] = gitCommandsIn(author.save());
  assert.ok(author.run(push));
  author.git("push", "-q", "origin", "work");
  function fetched(...options) {
    const ci = team.clone("--branch=work", ...options);
    ci.git("fetch", "-q", "origin", "refs/notes/clonst:refs/notes/clonst");
    return ci;
  }
  return { team, author, fetched };
}

test("a fresh clone with an empty home passes by the notes, until one more edit", (t) => {
  const { team, author } = pushApproved(t);
  const ci = team.clone("--branch=work");
  fs.rmSync(ci.clonstHome, { recursive: true });
  const unfetched = ci.check(TRUST);
  assert.equal(unfetched.status, 1);
  assert.ok(ci.run(gitCommandsIn(unfetched)[0]));

  const trusted = ci.check(TRUST, "--strict");
  assert.equal(trusted.status, 0);
  assert.match(trusted.stdout, /covered +a\.js +from a note: local, \d{4}-\d\d-\d\d, 1 waiver/);
  assert.equal(ci.check().status, 1);
  ci.setLine(9, "const more = 9;");
  ci.commit();
  assert.match(ci.check(TRUST).stdout, /not covered a\.js +changed since it was approved/);
  assert.equal(fs.existsSync(ci.clonstHome), false);

  const note = author.git(...NOTES, "show");
  const keys = ["clonst", "path", "from", "to", "base", "reviewers", "date", "waivers"];
  assert.deepEqual(Object.keys(JSON.parse(note)), keys);
  assert.doesNotMatch(note, /mine|Wrong|meant|\//);
});

test("a note outlives a squash onto a base that changed the same file", (t) => {
  const { team, fetched } = pushApproved(t);
  const maintainer = team.clone();
  maintainer.setLine(20, "const theirs = 20;");
  maintainer.commit();
  maintainer.git("push", "-q");
  maintainer.git("merge", "-q", "--squash", "origin/work");
  maintainer.commit();
  maintainer.git("push", "-qf", "origin", "HEAD:work");
  assert.match(fetched().check(TRUST).stdout, /covered \(rebased\) a\.js/);

  const shallow = fetched("--depth=2");
  const checkLast = () => shallow.clonst(["check", "--commit", "HEAD", TRUST]);
  const failed = checkLast();
  assert.equal(failed.status, 1);
  assert.ok(shallow.run(gitCommandsIn(failed).at(-1)));
  assert.equal(checkLast().status, 0);
});

test("a shallow clone needs no history for a change that was not rebased", (t) => {
  const ci = pushApproved(t).fetched("--depth=2", "--no-single-branch");
  assert.equal(ci.check(TRUST).status, 0);
});

test("a partial clone is told how to get the text of its notes", (t) => {
  const ci = pushApproved(t).fetched("--filter=blob:none");
  ci.git("diff", "origin/main");
  const failed = ci.check(TRUST);
  assert.match(failed.stdout, /cannot be read. This partial clone lacks its text/);
  assert.ok(gitCommandsIn(failed).every(ci.run));
  assert.equal(ci.check(TRUST).status, 0);
});

test("two colleagues' notes on one commit merge by the printed commands, also with no identity", (t) => {
  const team = setUpTeam(t);
  const edits = [{ "a.js": "first\n" }, { "b.js": "second\n" }];
  for (const [at, edit] of edits.entries()) {
    const colleague = team.clone();
    for (const name of Object.keys(colleague.env)) {
      if (/^GIT_(AUTHOR|COMMITTER)/.test(name)) delete colleague.env[name];
    }
    colleague.write(edit);
    colleague.review();
    const [push, ...merge] = gitCommandsIn(colleague.save());
    assert.equal(colleague.git("log", "-1", "--format=%an", "refs/notes/clonst"), "Clonst");
    assert.equal(colleague.run(push), at === 0);
    assert.ok([...merge, push].every(colleague.run));
  }
  const ci = team.clone();
  ci.commit(Object.assign({}, ...edits));
  assert.ok(ci.run(gitCommandsIn(ci.check(TRUST))[0]));
  assert.equal(ci.check(TRUST).status, 0);
});

test("a damaged, newer or huge note fails the check by name, until it is removed", (t) => {
  const ci = pushApproved(t).fetched();
  const good = `${ci.git(...NOTES, "show")}\n`;
  const other = ci.git("rev-parse", "HEAD~");
  for (const [text, reason] of [
    [good + good.slice(0, 40), "Its line 2 is not an approval"],
    [good.replace('"waivers":1', '"waivers":"1"'), "Its line 1 is not an approval"],
    [good.replace('"clonst":1', '"clonst":2'), "A newer Clonst wrote"],
    [good.repeat(20_000), String.raw`It has \d+ bytes`],
  ]) {
    fs.writeFileSync(join(ci.home, "note"), text);
    ci.git(...NOTES, "add", "-f", "-F", join(ci.home, "note"), other);
    const { status, stdout } = ci.check(TRUST);
    assert.equal(status, 1);
    assert.match(
      stdout,
      new RegExp(`note on ${other} in refs/notes/clonst cannot be read. ${reason}`),
    );
  }
  assert.equal(
    JSON.parse(ci.check(TRUST, "--format=json").stdout).unreadable_notes[0].commit,
    other,
  );
  assert.equal(ci.save().status, 2);
  assert.ok(gitCommandsIn(ci.check(TRUST)).every(ci.run));
  assert.equal(ci.check(TRUST).status, 0);
});

test("a note lifts no finding that is open here, and saving passes on no note's approval", (t) => {
  const colleague = pushApproved(t).fetched();
  colleague.review(objection(["Unsafe"]), ["--base", "origin/main"]);
  assert.match(colleague.check(TRUST).stdout, /not covered a\.js +F1 is open/);
  const saved = colleague.save();
  assert.equal(saved.status, 1);
  assert.match(saved.stdout, /no approval to save[^]*Not covered.*a\.js/);
});

test("saving runs no program of the repository, moves one ref, and a second save writes nothing", (t) => {
  const author = setUpTeam(t).clone();
  author.setLine(5, "const mine = 5;");
  author.review();
  author.commit();
  const trap = join(author.home, "trap");
  const script = `#!/bin/sh\ntouch ${trap}-sprung\n`;
  for (const path of [trap, join(author.project, ".git/hooks/reference-transaction")]) {
    fs.writeFileSync(path, script, { mode: 0o755 });
  }
  const keys = ["core.editor", "core.pager", "core.fsmonitor", "gpg.program", "filter.x.clean"];
  for (const key of keys) author.git("config", key, trap);
  author.git("config", "commit.gpgSign", "true");
  author.git("config", "log.showSignature", "true");
  author.write({ ".git/info/attributes": "* filter=x\n" });
  const refs = () => author.git("for-each-ref").split("\n");
  const before = refs();

  assert.match(author.save().stdout, /^Saved the approvals of 1 file/);
  const after = refs();
  assert.match(
    after.filter((ref) => !before.includes(ref)).join(),
    /^\w+ commit\trefs\/notes\/clonst$/,
  );
  assert.match(author.save().stdout, /already holds/);
  assert.deepEqual(refs(), after);
  assert.equal(fs.existsSync(`${trap}-sprung`), false);
});

test("a model's name goes into a note only if it is neither a path nor prose", () => {
  const step = { path: "a.js", from: "absent", to: "absent", base: null };
  function noted(model) {
    const given = { reviewers: [{ reviewer: "local", model }], date: "2026-03-01", waivers: 0 };
    return JSON.parse(lineOf({ ...step, approval: given })).reviewers[0].model;
  }
  for (const model of ["gpt-5.1-codex", "qwen/qwen3:8b"]) assert.equal(noted(model), model);
  for (const model of ["/home/me/q.gguf", "~/q.gguf", "../q.gguf", "C:q.gguf", "my own model"]) {
    assert.equal(noted(model), null);
  }
});
