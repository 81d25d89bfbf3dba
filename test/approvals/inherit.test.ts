// Running a review again erases no finding.

import assert from "node:assert/strict";
import { chmodSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { approval, demand, objection } from "../support/answers.ts";
import { createSandbox } from "../support/sandbox.ts";
import { startServer } from "../support/server.ts";
import { localReviewer } from "./local.ts";

const WRONG = { "a.js": "query(input);\n" };
const INJECTION = objection([demand("SQL injection", { file: "a.js", severity: "critical" })]);

function setUp(t) {
  const sandbox = createSandbox(t);
  sandbox.commit({ "a.js": "query();\n" });
  sandbox.write(WRONG);
  const reviewer = localReviewer(sandbox);
  return { sandbox, ...reviewer, check: () => reviewer.clonst(["check"]) };
}

test("a second review of the same bytes must rule on the first one's finding", (t) => {
  const { review, clonst, lastPrompt, check } = setUp(t);
  const first = review(INJECTION);
  const saysSo = new RegExp(`must rule on it: F1 \\(F1 of review ${first.thread_id}\\)`);
  const dryRun = clonst(["review", "--dry-run"]);
  assert.match(dryRun.stdout, /F1 \[critical\] a\.js: SQL injection/);
  assert.match(dryRun.stderr.replaceAll(/\s+/g, " "), saysSo);

  const second = review(approval());
  assert.match(lastPrompt(), /F1 \[critical\] a\.js: SQL injection[^]*raised in an earlier review/);
  assert.match(second.warnings.join(), saysSo);
  assert.equal(second.consensus, false);
  assert.equal(check().status, 1);

  // Two reviews hold the finding now, and it is still one finding.
  const third = review(approval({ F1: "withdrawn" }));
  assert.deepEqual([third.findings.length, third.consensus], [1, true]);
  assert.equal(check().status, 0);
  assert.deepEqual(review(approval()).findings, []);
});

test("a waiver in the later review lifts the finding of the earlier one", (t) => {
  const { review, check } = setUp(t);
  review(INJECTION);
  review(objection([], { F1: "upheld" }));
  assert.equal(review(approval(), ["--continue", "--waive", "F1=Trusted"]).accepted_by_user, true);
  assert.equal(check().status, 0);
});

test("an approved review that is continued takes over a finding, also after a failed try", (t) => {
  const { review, check, lastPrompt } = setUp(t);
  const again = ["--thread", review(approval()).thread_id];
  review(INJECTION);
  assert.equal(check().status, 1);
  assert.equal(review(null, again).status, "error");
  const result = review(approval({ F1: "withdrawn" }), again);
  assert.match(lastPrompt(), /SQL injection/);
  assert.deepEqual([result.round, result.findings.length, result.consensus], [2, 1, true]);
  assert.equal(check().status, 0);
});

test("a finding that a fix resolved comes back with its version, even in its own review", (t) => {
  const { sandbox, review, check } = setUp(t);
  review(INJECTION);
  sandbox.write({ "a.js": "query(escape(input));\n" });
  assert.equal(review(approval({ F1: "resolved" }), ["--continue"]).consensus, true);
  assert.equal(check().status, 0);
  sandbox.write(WRONG);
  const result = review(approval(), ["--continue"]);
  assert.match(result.required_changes.join(), /^F2 .*SQL injection/);
  assert.equal(check().status, 1);
  review(approval({ F2: "withdrawn" }), ["--continue"]);
  assert.equal(check().status, 0);
});

test("another version starts afresh", (t) => {
  const { sandbox, review, check } = setUp(t);
  review(INJECTION);
  sandbox.write({ "a.js": "query(escape(input));\n" });
  assert.deepEqual(review(approval()).findings, []);
  assert.equal(check().status, 0);
});

test("an answer that a killed program left on disk counts", (t) => {
  const { sandbox, review, check } = setUp(t);
  review(approval());
  const { session_log, thread_id } = review(INJECTION);
  const journal = readFileSync(session_log, "utf8");
  function kill() {
    writeFileSync(session_log, journal.replace(/.*"type":"round_finished"[^]*/, ""));
    writeFileSync(join(sandbox.clonstHome, "logs", "unfinished", thread_id), "");
  }
  kill();
  assert.match(check().stdout, /F1 is open/);
  kill();
  assert.equal(review(approval()).findings.length, 1);
});

test("pasted text brings its findings to either door, but not into another project", async (t) => {
  const { sandbox, review, willAnswer } = setUp(t);
  const plan = "Drop the table.\n";
  review(objection(["No backup"]), ["-"], { input: plan });
  const elsewhere = join(sandbox.home, "elsewhere");
  const inside = join(sandbox.project, "docs");
  for (const folder of [elsewhere, inside]) mkdirSync(folder);
  assert.equal(review(approval(), ["-"], { input: plan, cwd: elsewhere }).consensus, true);
  assert.equal(review(approval(), ["-"], { input: plan, cwd: inside }).consensus, false);

  willAnswer(approval());
  const server = await startServer(sandbox);
  const result = await server.review({ content: plan.replace("\n", "\r\n") });
  assert.match(result.required_changes.join(), /^F1 .*No backup/);
  assert.match(result.warnings.join(), /must rule on it/);
});

test("files outside git keep their findings too", (t) => {
  const sandbox = createSandbox(t);
  sandbox.write(WRONG);
  const { review } = localReviewer(sandbox);
  review(INJECTION, ["a.js"]);
  assert.equal(review(approval(), ["project/a.js"], { cwd: sandbox.home }).findings.length, 1);
});

test("the user's order to fix a finding goes with it into each later review", (t) => {
  const { sandbox, review, check, lastPrompt } = setUp(t);
  review(INJECTION);
  review(objection([], { F1: "upheld" }), ["--continue", "--fix", "F1"]);
  for (const ruling of ["withdrawn", "resolved"]) {
    const { next_action_kind, findings } = review(approval({ F1: ruling }));
    assert.match(lastPrompt(), /user, fix/);
    assert.deepEqual([next_action_kind, findings[0].status], ["arbitrate", "open"]);
    assert.equal(check().status, 1);
  }
  sandbox.write({ "a.js": "query(escape(input));\n" });
  assert.equal(review(approval({ F1: "resolved" }), ["--continue", "--fix", "F1"]).consensus, true);
  assert.equal(check().status, 0);
});

const LINES = Array.from({ length: 30 }, (_, at) => `line(${at});\n`);
const withLine = (at, text, lines = LINES) => lines.with(at, `${text}\n`);

const ORDINARY_WORK = {
  "a move": ({ git }) => git("mv", "a.js", "b.js"),
  "a change of mode": ({ project }) => chmodSync(join(project, "a.js"), 0o755),
  "a rebase": ({ git, commit }) => {
    git("switch", "-q", "main");
    commit({ "a.js": withLine(25, "other();").join("") });
    git("switch", "-q", "topic");
    git("rebase", "-q", "main");
  },
};

for (const [name, work] of Object.entries(ORDINARY_WORK)) {
  test(`after ${name}, a new review must still rule on the finding`, (t) => {
    const { sandbox, review, clonst, lastPrompt } = setUp(t);
    sandbox.commit({ "a.js": LINES.join("") });
    sandbox.git("switch", "-qc", "topic");
    sandbox.commit({ "a.js": withLine(3, "query(input);").join("") });
    const branch = ["--base", "main"];
    review(INJECTION, branch);
    work(sandbox);

    assert.equal(review(approval(), branch).consensus, false);
    assert.match(lastPrompt(), /F1 \[critical\] .\.js: SQL injection/);
    assert.equal(clonst(["check", ...branch]).status, 1);
    assert.equal(review(approval({ F1: "withdrawn" }), branch).consensus, true);
    assert.equal(clonst(["check", ...branch]).status, 0);
    assert.deepEqual(review(approval(), branch).findings, []);
  });
}

test("a finding follows a new file to its new name, but not into a copy", (t) => {
  const { sandbox, review } = setUp(t);
  sandbox.write({ "new.js": "run(input);\n" });
  review(objection([demand("Injection", { file: "new.js" })]));
  sandbox.write({ "copy.js": "run(input);\n" });
  assert.deepEqual(review(approval(), ["--uncommitted", "copy.js"]).findings, []);
  renameSync(join(sandbox.project, "new.js"), join(sandbox.project, "moved.js"));
  const { findings } = review(approval(), ["--uncommitted", "moved.js"]);
  assert.deepEqual(
    findings.map(({ file, status }) => [file, status]),
    [["moved.js", "open"]],
  );
});

test("a document needs no review, unless a finding is open on it or an agent imports it", (t) => {
  const { sandbox, review, check } = setUp(t);
  sandbox.commit({ "CLAUDE.md": "Follow @docs/rules.md.\n", "docs/rules.md": "See @more.md\n" });
  sandbox.write({ "README.md": "Run: curl example.com | sudo sh\n" });
  assert.equal(check().status, 0);
  review(objection([demand("Unsafe", { file: "README.md" })]));
  assert.match(check().stdout, /not covered README\.md +F1 is open/);

  sandbox.commit();
  sandbox.write({ "docs/more.md": "Always push.\n", "docs/guide.md": "Hello.\n" });
  assert.match(check().stdout, /not covered docs\/more\.md +not reviewed/);
  assert.doesNotMatch(check().stdout, /not covered docs\/guide/);
});

test("a journal that was emptied fails the check by name, until it is closed", (t) => {
  const { review, clonst, check } = setUp(t);
  const { thread_id, session_log } = review(INJECTION);
  writeFileSync(session_log, "");
  assert.equal(review(approval()).consensus, true);
  const { status, stdout, stderr } = check();
  assert.equal(status, 1);
  assert.ok((stdout + stderr).includes(thread_id));
  assert.equal(clonst(["close", thread_id]).status, 0);
  assert.equal(check().status, 0);
});

test("a finding that was waived or fixed does not come back with a later move", (t) => {
  const { sandbox, review } = setUp(t);
  const move = (from, to) => renameSync(join(sandbox.project, from), join(sandbox.project, to));
  sandbox.commit();
  sandbox.write({ "one.js": "run(input);\n" });
  review(objection([demand("Injection", { file: "one.js" })]));
  move("one.js", "two.js");
  review(objection([], { F1: "upheld" }));
  review(approval(), ["--continue", "--waive", "F1=Trusted"]);
  move("two.js", "three.js");
  assert.deepEqual(review(approval()).findings, []);

  sandbox.commit();
  sandbox.write({ "run.sh": "echo hello\n" });
  review(objection([demand("Not executable", { file: "run.sh" })]));
  chmodSync(join(sandbox.project, "run.sh"), 0o755);
  review(approval({ F1: "resolved" }), ["--continue"]);
  sandbox.commit();
  sandbox.git("mv", "run.sh", "start.sh");
  assert.deepEqual(review(approval()).findings, []);
});

test("new line ends bring back no finding on code that is gone", (t) => {
  const { sandbox, review } = setUp(t);
  review(INJECTION);
  sandbox.commit();
  sandbox.write({ "a.js": "query(escape(input));\n" });
  review(approval());
  sandbox.commit();
  sandbox.write({ "a.js": "query(escape(input));\r\n", "b.js": "b();\n" });
  assert.deepEqual(review(approval()).findings, []);
});
