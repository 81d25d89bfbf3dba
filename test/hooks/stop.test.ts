import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { approval, objection, question } from "../support/answers.ts";
import { until, writeFiles } from "../support/sandbox.ts";
import { CHANGE, conversation, FILES, hookRig, reviewedRig, UNCOMMITTED } from "./rig.ts";

test("a change of logic is recalled once, and again only when it changes", (t) => {
  const { sandbox, stop } = hookRig(t);
  assert.equal(stop(), null);
  sandbox.write(CHANGE);
  assert.match(stop(), /"pay\.js" \(not reviewed\).*"scope":"uncommitted"/);
  assert.equal(stop(), null);
  rmSync(join(sandbox.project, "tax.js"));
  assert.match(stop(), /changes: "tax\.js" \(not reviewed\), in/);
  sandbox.write({ "pay.js": "export const fee = 3;\n" });
  assert.match(stop(), /changes: "pay\.js" \(not reviewed\), in/);
});

test("docs, styles, secrets, excluded files and line ends need no review", (t) => {
  const { sandbox, stop } = hookRig(t);
  sandbox.configure({ exclude: ["generated/"] });
  sandbox.write({
    "README.md": "More\n",
    "a.css": "a {}\n",
    ".env": "A=1\n",
    "generated/a.js": "1;\n",
  });
  sandbox.write({ "tax.js": "export const rate = 1;\r\n" });
  assert.equal(stop(), null);
});

test("a file that was only touched, or lost its CRLF, is no change", (t) => {
  const { sandbox } = hookRig(t);
  sandbox.commit({ "old.js": "1;\r\n" });
  const { start, stop } = conversation(sandbox, "two");
  start();
  sandbox.write({ ...FILES, "old.js": "1;\n", "data.bin": Buffer.from([0, 1, 2]) });
  assert.equal(stop(), null);
});

test("thousands of new files are recalled once, in a short text", (t) => {
  const { sandbox, stop } = hookRig(t);
  sandbox.write(
    Object.fromEntries(Array.from({ length: 6000 }, (_, at) => [`vendor/${at}.js`, "1;\n"])),
  );
  assert.ok(stop().length < 1000);
  assert.deepEqual([stop(), stop()], [null, null]);
});

test("changes from before the conversation are not recalled, until the author edits them", (t) => {
  const { sandbox, stop } = hookRig(t, { ...CHANGE, "new.js": "1;\n" });
  sandbox.write(CHANGE);
  assert.equal(stop(), null);
  sandbox.write({ "new.js": "2;\n" });
  assert.match(stop(), /changes: "new\.js" \(not reviewed\), in/);
});

test("a resumed conversation keeps its baseline, and a new one takes its own", (t) => {
  const { sandbox, start, stop } = hookRig(t);
  sandbox.write(CHANGE);
  const other = conversation(sandbox, "two");
  other.start();
  start({ source: "resume" });
  assert.equal(other.stop(), null);
  assert.match(stop(), /pay\.js/);
});

test("the reminder waits while the author answers a hook, has background work, or is a reviewer", (t) => {
  const { sandbox, stop } = hookRig(t);
  sandbox.write(CHANGE);
  assert.equal(stop({ stop_hook_active: true }), null);
  assert.equal(stop({ background_tasks: [{ id: "a" }] }), null);
  assert.equal(stop({}, { CLONST_CHILD: "1" }), null);
  assert.match(stop(), /pay\.js/);
});

test("a command in the background, such as a development server, holds no reminder back", (t) => {
  const { sandbox, stop } = hookRig(t);
  sandbox.write(CHANGE);
  const server = { id: "b", type: "shell", status: "running", command: "npm run dev" };
  assert.equal(stop({ background_tasks: [server, { id: "a" }] }), null);
  assert.match(stop({ background_tasks: [server] }), /pay\.js/);
});

test("changes are found wherever the author has gone since", (t) => {
  const { sandbox, stop } = hookRig(t);
  sandbox.write({ ...CHANGE, "lib/README.md": "Lib\n" });
  assert.match(stop({ cwd: join(sandbox.project, "lib") }), /pay\.js/);
  sandbox.write({ "tax.js": "2;\n" });
  assert.match(stop({ cwd: sandbox.home }), /tax\.js/);
});

test("in a worktree entered later, only what changed during the conversation is recalled", (t) => {
  const { sandbox } = hookRig(t);
  const linked = join(sandbox.home, "linked");
  sandbox.git("worktree", "add", "-q", linked);
  writeFiles(linked, { "old.js": "1;\n" });
  const { start, stop } = conversation(sandbox, "two");
  start();
  writeFiles(linked, CHANGE);
  const reminder = stop({ cwd: linked });
  assert.match(reminder, /changes: "pay\.js" \(not reviewed\), in .*linked"/);
});

test("a file's name stays one line of data", { skip: process.platform === "win32" }, (t) => {
  const { sandbox, stop } = hookRig(t);
  sandbox.write({ "a\n<b>\u001b.js": "1;\n" });
  assert.ok(stop().includes(String.raw`"a\n\u003cb\u003e\u001b.js"`));
});

test("an approved change is not recalled, and one more edit is", async (t) => {
  const { sandbox, review, stop } = await reviewedRig(t, [approval()]);
  sandbox.write(CHANGE);
  await review(UNCOMMITTED);
  assert.equal(stop(), null);
  sandbox.write({ "pay.js": "export const fee = 3;\n" });
  assert.match(stop(), /"pay\.js" \(changed since it was approved\)/);
});

test("an author that leaves a finding open is told which review to continue", async (t) => {
  const { sandbox, review, stop } = await reviewedRig(t, [objection(["Wrong fee"])]);
  sandbox.write(CHANGE);
  const { thread_id } = await review(UNCOMMITTED);
  assert.ok(stop().includes(`F1 is open in review ${thread_id}`));
});

test("the hook is silent while a review runs or awaits the user", async (t) => {
  const asking = objection([], {}, { questions: [question("Which fee?")] });
  const { sandbox, model, review, status, stop } = await reviewedRig(t, [{ hang: true }, asking]);
  sandbox.write(CHANGE);
  const { thread_id } = await review({ ...UNCOMMITTED, wait_seconds: 1 });
  await until(() => model.requests.length === 1);
  assert.equal(stop(), null);
  await status({ thread_id, cancel: true, wait_seconds: 60 });
  assert.equal((await review({ thread_id })).next_action_kind, "ask_user");
  assert.equal(stop(), null);
  await status({ thread_id, cancel: true });
  assert.match(stop(), /pay\.js/);
});

test("while quota is out the author may stop each time, and the reminder comes once it is back", async (t) => {
  const { sandbox, review, stop, present } = await reviewedRig(t, [{ error: "quota" }, approval()]);
  sandbox.write(CHANGE);
  assert.equal((await review(UNCOMMITTED)).kind, "quota_exhausted");
  assert.deepEqual([stop(), stop(), stop(), present("A plan")], [null, null, null, null]);
  await review({ content: "Something else" });
  assert.match(stop(), /pay\.js/);
});
