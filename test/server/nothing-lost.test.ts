// What reviewers, authors and users say reaches whoever needs it, and nothing is put in their mouths.
import assert from "node:assert/strict";
import test from "node:test";
import { answer, approval, demand, objection, question } from "../support/answers.ts";
import { reportOf, reviewRig, statusesOf } from "../support/server.ts";

test("the author reads why a finding was upheld or repeated", async (t) => {
  const upheld = {
    rulings: [{ id: "F1", ruling: "upheld", reason: "The lock ends before the write." }],
  };
  const { review } = await reviewRig(t, [
    objection(["Race", "Leak"]),
    objection([demand("Still open on error", { repeats: "F2" })], {}, upheld),
  ]);
  const { thread_id } = await review({ content: "v1" });
  assert.deepEqual((await review({ thread_id, content: "v2" })).required_changes, [
    "F1 [major]: Race\nRound 2, upheld: The lock ends before the write.",
    "F2 [major]: Leak\nRound 2, repeated: Still open on error",
  ]);
});

test("a fix that the user ordered is not closed on an unchanged subject, and the user can reopen a resolved one", async (t) => {
  const steps = [
    objection(["Race"]),
    approval({ F1: "withdrawn" }),
    approval({ F1: "resolved" }),
    approval({ F1: "resolved" }),
    objection([], { F1: "upheld" }),
  ];
  const { review } = await reviewRig(t, steps);
  const { thread_id } = await review({ content: "v1" });
  const decisions = [{ id: "F1", ruling: "fix" }];
  for (const extra of [{}, { changes_rejected: "No need." }]) {
    const result = await review({ thread_id, decisions, ...extra });
    assert.deepEqual([result.consensus, result.next_action_kind], [false, "arbitrate"]);
    assert.match(result.next_action, /whole revised content[^]*without the fix/);
  }
  assert.equal((await review({ thread_id, decisions, content: "v2" })).consensus, true);
  const reopened = await review({
    thread_id,
    decisions: [{ id: "F1", ruling: "fix", answer: "It is not fixed." }],
  });
  assert.deepEqual(statusesOf(reopened), { F1: "open" });
  assert.match(reopened.next_action, /Fix F1, as the user ordered/);
});

test("an approval says so once a later version was handed in and refused, and an old summary names its round", async (t) => {
  const { review, status, call, sandbox } = await reviewRig(t, [approval(), objection(["Race"])]);
  sandbox.write({ "a.js": "one\n" });
  const { thread_id, report_id } = await review({
    target: { scope: "files", paths: ["a.js"] },
    max_rounds: 1,
  });
  await call("clonst_report_summary", { report_id, summary: "Approved." });
  sandbox.write({ "a.js": "two\n" });
  assert.equal((await review({ thread_id })).kind, "round_limit");
  const stale = await status({ thread_id });
  assert.match(stale.next_action, /^A later call brought changes that are unreviewed/);
  assert.match(reportOf(stale), /latest submission has no answer/);
  assert.match(
    reportOf(await review({ thread_id, max_rounds: 2 })),
    /sealed by the author after round 1/,
  );
});

test("a context answers no question beside explicit decisions, or in a call that is refused", async (t) => {
  const { review, status } = await reviewRig(t, [
    answer({ questions: [question("Euros?"), question("Delete old accounts?")] }),
  ]);
  const { thread_id } = await review({ content: "v1" });
  assert.equal(
    (await review({ thread_id, context: "Anything.", language: "no such tongue" })).kind,
    "invalid_input",
  );
  const decisions = [{ id: "Q1", answer: "Yes." }];
  assert.equal(
    (await review({ thread_id, decisions, responses: [{ id: "F9", action: "fixed" }] })).kind,
    "invalid_input",
  );
  assert.deepEqual(
    (await status({ thread_id })).questions.map(({ id }) => id),
    ["Q2"],
  );
  assert.equal(
    (await review({ thread_id, decisions, context: "We use euros." })).kind,
    "decision_pending",
  );
});

test("different questions in the same words stay apart", async (t) => {
  const about = (why_now) => ({ ...question("Keep or drop?"), why_now });
  const { review } = await reviewRig(t, [
    answer({ questions: [about("The export."), about("The audit log.")] }),
    approval({}, { questions: [about("Backups."), about("The export.")] }),
  ]);
  const { thread_id } = await review({ content: "v1" });
  const result = await review({
    thread_id,
    decisions: ["Q1", "Q2"].map((id) => ({ id, answer: "Drop." })),
  });
  assert.deepEqual(result.questions, [{ id: "Q3", text: "Keep or drop?\nBackups." }]);
});

test("at the limit, a waiver and then an answer end the review, and the author's last words are kept", async (t) => {
  const { review, model } = await reviewRig(t, [
    objection(["Race"], {}, { questions: [question("Euros?")] }),
  ]);
  const { thread_id } = await review({ content: "v1", max_rounds: 1 });
  await review({
    thread_id,
    decisions: [{ id: "F1", ruling: "waive" }],
    responses: [{ id: "F1", action: "rejected", reason: "One worker only." }],
  });
  const result = await review({ thread_id, decisions: [{ id: "Q1", answer: "Yes." }] });
  assert.deepEqual(
    [result.next_action_kind, result.requires_user_input, model.requests.length],
    ["done", false, 1],
  );
  assert.match(reportOf(result), /One worker only\./);
});

test("a follow-up that fails says why, beside what could be kept of the first answer", async (t) => {
  const { review } = await reviewRig(t, [{ text: "It has a race." }, { error: "quota" }]);
  const result = await review({ content: "v1" });
  assert.deepEqual([result.consensus, result.critique], [false, "It has a race."]);
  assert.match(result.warnings.join(), /follow-up turn failed \(quota_exhausted\)/);
});

test("an answered question's words, asked later about another matter, are a new question", async (t) => {
  const about = (why_now) => ({ questions: [{ ...question("Is this intended?"), why_now }] });
  const { review } = await reviewRig(t, [
    answer(about("Refunds are rounded down.")),
    approval({}, about("Invoices are erased.")),
  ]);
  const { thread_id } = await review({ content: "v1" });
  const result = await review({ thread_id, decisions: [{ id: "Q1", answer: "Yes." }] });
  assert.deepEqual(
    [result.questions.map(({ id }) => id), result.requires_user_input],
    [["Q2"], true],
  );
});
