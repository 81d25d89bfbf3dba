import assert from "node:assert/strict";
import test from "node:test";
import { admit } from "../../src/ledger/admission/admit.ts";
import { add, approval, decide, failure, objection, open, play } from "../report/reviews.ts";

const NOTE = { responses: [], changes_made: "Added a lock.", changes_rejected: "" };
const afterRound = (turns, more?) => add(play(open(), turns, more), { type: "collected" });

/** The call that round 1 got, apart from `changes`. */
function admission(review, changes = {}) {
  const { inputs, panel, snapshot } = review.rounds[0].attempt;
  const same = { settings: review.settings, inputs, panel, snapshot };
  const call = { ...same, notes: null, decides: false, waives: false, ...changes };
  const result = admit(review, call);
  return { ...result, asked: result.conversations?.map(({ seat }) => seat) };
}

test("a call that brings nothing new gets the stored result", () => {
  const { kind, repeated } = admission(afterRound(objection(["Race"])));
  assert.deepEqual([kind, repeated], ["stored", true]);
});

test("a changed subject, or a word from the author, is worth a round", () => {
  const review = afterRound(objection(["Race"]));
  assert.deepEqual(admission(review, { inputs: "changed" }).asked, ["codex"]);
  assert.deepEqual(admission(review, { notes: NOTE }).asked, ["codex"]);
});

test("an open question stops the review until the user answers", () => {
  const review = afterRound(objection(["Race"], { questions: [{ question: "Euros?" }] }));
  assert.equal(admission(review, { inputs: "changed" }).error.kind, "decision_pending");
  decide(review, "Q1", "Yes");
  assert.equal(admission(review, { decides: true }).kind, "ask");
});

test("a waiver of the last open finding ends the review without a round", () => {
  const review = decide(afterRound(objection(["Race"])), "F1", "Rare", { ruling: "waive" });
  assert.equal(admission(review, { decides: true, waives: true }).kind, "stored");
});

test("a fix that is claimed on an unchanged subject is refused, and not recorded", () => {
  const responses = [{ id: "F1", action: "fixed", reason: "", alternative: "" }];
  const { error, notes } = admission(afterRound(objection(["Race"])), {
    notes: { ...NOTE, responses },
  });
  assert.deepEqual([error.kind, notes], ["nothing_to_review", null]);
});

test("at the round limit, an absent reviewer is still asked again, but no new round begins", () => {
  const absent = { reviewer: "claude", failure: failure("timeout", "Too slow.") };
  const review = afterRound([approval(), absent], { settings: { max_rounds: 1 } });
  const { asked, retry } = admission(review);
  assert.deepEqual([asked, retry], [["claude"], true]);
  assert.equal(admission(review, { inputs: "changed" }).error.kind, "round_limit");
});
