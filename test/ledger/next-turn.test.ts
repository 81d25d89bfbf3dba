import assert from "node:assert/strict";
import test from "node:test";
import { nextTurn } from "../../src/ledger/conversation/next-turn.ts";
import { approval, failure, objection, open, start, takeTurn } from "../report/reviews.ts";

const LOST_SESSION = { failure: failure("exec_failed", "Gone."), retry_in_new_session: true };
const NO_QUOTA = { failure: failure("quota_exhausted", "Spent.") };

/** Who is asked what after these turns, with Claude as the fallback. */
function after(...turns) {
  const review = start(open());
  for (const turn of turns) takeTurn(review, turn);
  const plan = nextTurn(review, review.running, { seat: "codex", part: null }, ["claude"]);
  return plan && `${plan.reviewer}: ${plan.ask.purpose}`;
}

test("a conversation starts with the review, and ends with a clean answer", () => {
  assert.equal(after(), "codex: review");
  assert.equal(after({ answer: objection(["Race"]) }), null);
});

test("an answer that cannot be used gets one follow-up, and no second", () => {
  assert.equal(after({ answer: "Prose." }), "codex: follow_up");
  assert.equal(after({ answer: "Prose." }, { answer: "Prose.", purpose: "follow_up" }), null);
});

test("an approval of a difference whose base may be lost is asked for again, on the whole", () => {
  assert.equal(after({ answer: approval(), sent: "difference", compacted: true }), "codex: resend");
  assert.equal(after({ answer: approval(), sent: "whole", compacted: true }), null);
});

test("a lost session is retried with the same request, twice at most", () => {
  const lostFollowUp = { ...LOST_SESSION, purpose: "follow_up" };
  assert.equal(after({ answer: "Prose." }, lostFollowUp), "codex: follow_up");
  assert.equal(after(LOST_SESSION, LOST_SESSION), "codex: review");
  assert.equal(after(LOST_SESSION, LOST_SESSION, LOST_SESSION), null);
});

test("a fallback stands in for a reviewer that is unavailable and has not answered", () => {
  assert.equal(after(NO_QUOTA), "claude: review");
  assert.equal(after(NO_QUOTA, { ...NO_QUOTA, reviewer: "claude", seat: "codex" }), null);
  assert.equal(after({ failure: failure("timeout", "Too slow.") }), null);
  assert.equal(after({ answer: "Prose." }, { ...NO_QUOTA, purpose: "follow_up" }), null);
});

test("a turn that was cancelled is as good as never started", () => {
  assert.equal(after({ failure: failure("cancelled", "Stopped.") }), "codex: review");
});
