import assert from "node:assert/strict";
import test from "node:test";
import { approval } from "../support/answers.ts";
import { createSandbox } from "../support/sandbox.ts";
import { CHANGE, conversation, FILES, hookRig, reviewedRig, UNCOMMITTED } from "./rig.ts";

test("committing hides no change, and the target that is named covers it", async (t) => {
  const { sandbox, review, stop } = await reviewedRig(t, [approval()]);
  sandbox.git("switch", "-qc", "work");
  sandbox.commit(CHANGE);
  sandbox.commit({ "tax.js": "2;\n" });
  sandbox.write({ "new.js": "1;\n" });
  const reminder = stop();
  assert.match(reminder, /"new\.js".*"pay\.js".*"tax\.js"/);
  assert.equal(stop(), null);
  const result = await review({ target: JSON.parse(/\{.*\}/.exec(reminder)[0]) });
  assert.equal(result.subject.files, 3);
});

test("committing what was recalled, or what was there before, brings no reminder", (t) => {
  const { sandbox, stop } = hookRig(t, { "old.js": "1;\n" });
  sandbox.write(CHANGE);
  assert.match(stop(), /pay\.js/);
  sandbox.commit();
  assert.equal(stop(), null);
});

test("committing keeps an approval", async (t) => {
  const { sandbox, review, stop } = await reviewedRig(t, [approval()]);
  sandbox.write(CHANGE);
  await review(UNCOMMITTED);
  sandbox.commit();
  assert.equal(stop(), null);
});

test("amending an older commit with an approved change brings no reminder", async (t) => {
  const { sandbox, review } = await reviewedRig(t, [approval()]);
  sandbox.commit({ "pay.js": "export const fee = 0;\n", "tax.js": "2;\n" });
  const { start, stop } = conversation(sandbox, "two");
  start();
  sandbox.write(CHANGE);
  await review(UNCOMMITTED);
  sandbox.git("commit", "-qa", "--amend", "--no-edit");
  assert.equal(stop(), null);
});

test("a review of the last edit does not hide the commit before it", async (t) => {
  const { sandbox, review, stop } = await reviewedRig(t, [approval()]);
  sandbox.commit(CHANGE);
  sandbox.write({ "pay.js": "export const fee = 3;\n" });
  await review(UNCOMMITTED);
  assert.match(stop(), /pay\.js/);
});

test("what a checkout, a merge or a rebase brings is not the author's change", (t) => {
  const { sandbox } = hookRig(t);
  sandbox.git("switch", "-qc", "theirs");
  sandbox.commit({ "theirs.js": "1;\n" });
  sandbox.git("switch", "-q", "main");
  const { start, stop } = conversation(sandbox, "two");
  start();
  sandbox.git("switch", "-q", "theirs");
  assert.equal(stop(), null);
  sandbox.git("switch", "-qc", "merged", "main");
  sandbox.git("merge", "-q", "theirs");
  assert.equal(stop(), null);
  sandbox.git("switch", "-q", "main");
  sandbox.commit(CHANGE);
  sandbox.git("rebase", "-q", "theirs");
  assert.match(stop(), /changes: "pay\.js" \(not reviewed\), in/);
  assert.equal(stop(), null);
});

test("undoing an older commit makes none of its files the author's", (t) => {
  const { sandbox } = hookRig(t);
  sandbox.commit(CHANGE);
  const { start, stop } = conversation(sandbox, "two");
  start();
  sandbox.git("reset", "-q", "HEAD~");
  assert.equal(stop(), null);
});

test("amending the first commit is recalled like any change", (t) => {
  const { sandbox, stop } = hookRig(t);
  sandbox.write(CHANGE);
  sandbox.git("commit", "-qa", "--amend", "--no-edit");
  assert.match(stop(), /changes: "pay\.js" \(not reviewed\), in/);
  assert.equal(stop(), null);
});

test("a repository that the author creates is watched from its first commit", (t) => {
  const sandbox = createSandbox(t);
  const { start, stop } = conversation(sandbox);
  start();
  assert.equal(stop(), null);
  sandbox.commit(FILES);
  assert.match(stop(), /"pay\.js".*"tax\.js"/);
  assert.equal(stop(), null);
});

for (const commitsFirst of [false, true]) {
  const when = commitsFirst ? "right after a commit" : "in a clean tree";
  test(`of a merge begun ${when}, only what the author wrote is recalled`, (t) => {
    const { sandbox } = hookRig(t);
    sandbox.git("switch", "-qc", "theirs");
    sandbox.commit({ "theirs.js": "1;\n", "pay.js": "export const fee = 7;\n" });
    sandbox.git("switch", "-q", "main");
    sandbox.commit(CHANGE);
    const { start, stop } = conversation(sandbox, "two");
    start();
    if (commitsFirst) sandbox.commit({ "own.js": "1;\n" });
    assert.throws(() => sandbox.git("merge", "-q", "theirs"));
    sandbox.write({ "pay.js": "export const fee = 9;\n" });
    const named = [...stop().matchAll(/"(\w+\.js)"/g)].map(([, file]) => file);
    assert.deepEqual(named, commitsFirst ? ["own.js", "pay.js"] : ["pay.js"]);
  });
}
