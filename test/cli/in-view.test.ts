import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { approval, demand, objection } from "../support/answers.ts";
import { builtProgram, createSandbox, writeFiles } from "../support/sandbox.ts";
import { startServer } from "../support/server.ts";
import { start } from "./rig.ts";

const ON_A = objection([demand("Doubled", { file: "a.js", quote: "const a = 2;" })]);
const RESOLVED = approval({ F1: "resolved" });

/** Two edited files, and a reviewer that gives whatever answer `review` is handed. */
function rig(t) {
  const sandbox = createSandbox(t);
  const answerFile = join(sandbox.home, "answer.json");
  const print = "process.stdout.write(require('fs').readFileSync(process.argv[1]))";
  const config = {
    reviewers: ["local"],
    command_reviewers: { local: [process.execPath, "-e", print, answerFile] },
  };
  sandbox.configure(config);
  sandbox.commit({ "a.js": "const a = 1;\n", "b.js": "const b = 1;\n" });
  sandbox.write({ "a.js": "const a = 2;\n", "b.js": "const b = 2;\n" });
  const willAnswer = (answer) => writeFiles(sandbox.home, { "answer.json": answer });
  const clonst = (args) => start(sandbox, process.execPath, [builtProgram, "review", ...args]);
  async function review(args, answer = RESOLVED) {
    willAnswer(answer);
    const { code, stdout } = await clonst([...args, "--format", "json"]);
    return { code, ...JSON.parse(stdout) };
  }
  return { sandbox, config, willAnswer, clonst, review };
}

function assertRefused(result, file = "a.js") {
  assert.equal(result.kind, "invalid_input");
  assert.ok(result.message.includes(`rule on F1: this round would leave out ${file},`));
}

test("narrower paths close no finding, and the review goes on as it was", async (t) => {
  const { clonst, review } = rig(t);
  const { thread_id } = await review(["a.js", "b.js"], ON_A);
  assertRefused(await review(["--thread", thread_id, "--uncommitted", "b.js"]));
  const { code, stderr } = await clonst(["--continue", "b.js"]);
  assert.equal(code, 2);
  assert.match(stderr, /hint: Name no subject/);

  const next = await review(["--continue", "--note", "See the caller."]);
  assert.deepEqual([next.thread_id, next.round, next.subject.files], [thread_id, 2, 2]);
});

test("the tool refuses another target too, until the finding is waived", async (t) => {
  const { sandbox, willAnswer } = rig(t);
  const server = await startServer(sandbox);
  willAnswer(objection(["The two disagree"]));
  const { thread_id } = await server.review({ target: { scope: "uncommitted" } });
  sandbox.git("add", "b.js");
  willAnswer(approval());
  const refused = await server.review({ thread_id, target: { scope: "staged" } });
  assertRefused(refused);
  assert.match(refused.hint, /Leave `target` out/);

  const decisions = [{ id: "F1", ruling: "waive", answer: "They may." }];
  const next = await server.review({ thread_id, target: { scope: "staged" }, decisions });
  assert.deepEqual([next.round, next.subject.files], [2, 1]);
});

test("a file without findings may be left out, and so may one whose change is undone", async (t) => {
  const { sandbox, review } = rig(t);
  await review([], ON_A);
  const upheld = objection([], { F1: "upheld" });
  assert.equal((await review(["--continue", "--uncommitted", "a.js"], upheld)).round, 2);
  sandbox.git("checkout", "a.js");
  const { thread_id } = await review(["--continue", "--allow-empty"]);
  const last = await review(["--thread", thread_id, "--uncommitted", "b.js"]);
  assert.deepEqual([last.code, last.round], [0, 3]);
});

test("unstaging or excluding a file closes no finding", async (t) => {
  const { sandbox, config, review } = rig(t);
  sandbox.git("add", "-A");
  await review(["--staged"], ON_A);
  sandbox.git("restore", "--staged", "a.js");
  assertRefused(await review(["--continue"]));
  sandbox.git("add", "a.js");
  sandbox.configure({ ...config, exclude: ["a.js"] });
  assertRefused(await review(["--continue"]));
});

test("ignoring a new file closes no finding, but deleting it may", async (t) => {
  const { sandbox, review } = rig(t);
  sandbox.write({ "new.js": "run();\n" });
  await review([], objection([demand("Runs", { file: "new.js", quote: "run();" })]));
  sandbox.write({ ".gitignore": "new.js\n" });
  assertRefused(await review(["--continue"]), "new.js");
  rmSync(join(sandbox.project, "new.js"));
  assert.equal((await review(["--continue"])).code, 0);
});

test("another branch's work closes no finding, but an amended commit may", async (t) => {
  const { sandbox, review } = rig(t);
  sandbox.git("switch", "-qc", "topic");
  const faulty = sandbox.commit();
  const { thread_id } = await review(["--commit", `main..${faulty}`], ON_A);
  sandbox.git("switch", "-qc", "other", "main");
  sandbox.commit({ "b.js": "const b = 3;\n" });
  assertRefused(await review(["--thread", thread_id, "--commit", "main..other"]));
  assertRefused(await review(["--thread", thread_id, "--base", "main"]));

  sandbox.git("switch", "-q", "topic");
  sandbox.git("checkout", "main", "a.js");
  sandbox.git("commit", "-q", "--amend", "--no-edit");
  const amended = await review(["--continue", "--commit", "main..HEAD"]);
  assert.deepEqual([amended.code, amended.thread_id], [0, thread_id]);
});

test("switching branches under the same target closes no finding", async (t) => {
  const { sandbox, review } = rig(t);
  sandbox.git("switch", "-qc", "topic");
  const { thread_id } = await review([], ON_A);
  sandbox.commit();
  sandbox.git("switch", "-q", "main");
  sandbox.write({ "b.js": "const b = 3;\n" });
  assertRefused(await review(["--thread", thread_id]));
});

test("a plain --continue reviews your own edit, not the commits that were reviewed last", async (t) => {
  const { sandbox, review } = rig(t);
  sandbox.git("switch", "-qc", "topic");
  sandbox.commit();
  sandbox.git("switch", "-q", "main");
  sandbox.commit({ "tax.js": "const TAX = 19;\n" });
  const approved = await review(["--commit", "HEAD"], approval());
  const theirs = await review(["--commit", "main..topic"], ON_A);
  sandbox.write({ "tax.js": "const TAX = 20;\n" });
  const mine = await review(["--continue"], objection(["Wrong rate"]));
  assert.ok(![approved.thread_id, theirs.thread_id].includes(mine.thread_id));
  assert.deepEqual([mine.round, mine.subject.files], [1, 1]);

  await review(["--thread", theirs.thread_id, "--note", "Again."]);
  assert.equal((await review(["--continue"])).thread_id, mine.thread_id);
});

test("a newer base that holds the faulty line closes no finding, and the hint gets past it", async (t) => {
  const { sandbox, clonst, review } = rig(t);
  await review([], ON_A);
  sandbox.commit({ "a.js": "const a = 2;\n" });
  sandbox.commit({ "a.js": "const a = 2;\nlog(a);\n" });
  const { code, stderr } = await clonst(["--continue", "--commit", "HEAD"]);
  assert.equal(code, 2);
  assert.match(stderr, /rule on F1: this round would compare a\.js with a newer base/);
  const next = await review(["--continue", ...stderr.match(/--base \w+/)[0].split(" ")]);
  assert.deepEqual([next.round, next.consensus], [2, true]);
});

test("a newer base is fine where the fix takes the faulty line away", async (t) => {
  const { sandbox, review } = rig(t);
  await review([], ON_A);
  sandbox.commit({ "a.js": "const a = 2;\n" });
  sandbox.commit({ "a.js": "const a = 3;\n" });
  const next = await review(["--continue", "--commit", "HEAD"]);
  assert.deepEqual([next.round, next.consensus], [2, true]);
});

test("a newer base may hide neither a faulty removal nor a change that no finding quotes", async (t) => {
  const { sandbox, review } = rig(t);
  sandbox.commit({ "a.js": "authorise();\nrun();\n" });
  sandbox.write({ "a.js": "run();\n" });
  sandbox.git("add", "a.js");
  await review(["--staged"], objection([demand("No check", { file: "a.js", quote: "run();" })]));
  sandbox.git("commit", "-qm", "Drop the check");
  sandbox.write({ "a.js": "run();\nlog();\n" });
  assert.match((await review(["--continue", "--uncommitted"])).message, /F1.*newer base/);
});

test("a branch whose faulty line has since reached the main branch closes no finding", async (t) => {
  const { sandbox, review } = rig(t);
  sandbox.git("branch", "trunk");
  await review(["--base", "trunk"], ON_A);
  sandbox.commit({ "a.js": "const a = 2;\n" });
  sandbox.git("branch", "-f", "trunk");
  sandbox.write({ "a.js": "const a = 2;\nlog(a);\n" });
  assert.match((await review(["--continue"])).message, /F1.*newer base/);
});

test("--allow-empty passes a path with no change, but not a mistyped one", async (t) => {
  const { clonst } = rig(t);
  assert.equal((await clonst(["--staged", "--allow-empty", "a.js"])).code, 0);
  const { code, stderr } = await clonst(["--staged", "--allow-empty", "scr/*.js"]);
  assert.equal(code, 2);
  assert.match(stderr, /matches no file/);
});

test("--exclude cannot take away the file that a finding without a place may be about", async (t) => {
  const { review } = rig(t);
  await review([], objection(["The two disagree"]));
  assertRefused(await review(["--continue", "--exclude", "a.js"]));
});

test("a fix that the scope cannot see is met with the way to hand it in", async (t) => {
  const { sandbox, review, clonst } = rig(t);
  sandbox.git("add", "-A");
  await review(["--staged"], ON_A);
  sandbox.write({ "a.js": "const a = 3;\n" });
  assert.match((await clonst(["--continue"])).stderr, /No reviewer was asked[^]*run `git add`/);
});

test("--reject declines a minor defect", async (t) => {
  const { sandbox, review } = rig(t);
  await review([], objection(["Wrong"], {}, { minor_defects: [demand("A typo")] }));
  await review(["--continue", "--reject", "M1=It is a name."]);
  const { stdout } = await start(sandbox, process.execPath, [
    builtProgram,
    "report",
    "--format",
    "comment",
  ]);
  assert.match(stdout, /Withdrawn or declined\n\n- \*\*M1\*\*/);
});

test("a file that is joined into one line is still reviewed", async (t) => {
  const { sandbox, review } = rig(t);
  sandbox.commit();
  sandbox.write({ "a.js": "run(function(){return 1});".repeat(200) });
  assert.equal((await review([], approval())).subject.files, 1);
});

test("--allow-empty does not pass while the file of an open finding is omitted", async (t) => {
  const { sandbox, review } = rig(t);
  sandbox.git("checkout", "b.js");
  await review([], ON_A);
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 9\n`;
  sandbox.write({ "a.js": pointer });
  assertRefused(await review(["--continue", "--allow-empty"]));
  sandbox.git("checkout", "a.js");
  assert.equal((await review(["--continue", "--allow-empty"])).code, 0);
});
