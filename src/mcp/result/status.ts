import type { ReviewResult } from "../../api/result-schema.ts";
import type { Standing } from "../../api/status-schema.ts";
import type { Unanswered } from "../../history/status.ts";
import { nextRoundNumber } from "../../ledger/state.ts";
import type { Delivery } from "../../round/deliver.ts";
import { resultOf } from "./review.ts";

const NEXT_ACTIONS: Record<Standing["status"], string> = {
  running:
    "The reviewer is still at work, and nothing is approved yet. Call clonst_status with thread_id and wait_seconds to collect the result.",
  interrupted:
    "The round did not finish, and nothing is lost. Call clonst_review with thread_id alone to go on.",
  closed:
    "The review is closed unapproved: tell the user so. A clonst_review call with thread_id opens it again.",
};

function roundInQuestion({ status, review }: Unanswered): number {
  if (review.running) return review.running.round;
  const next = nextRoundNumber(review);
  return status === "closed" ? next - 1 : next;
}

/** What a tool returns for a review: its latest result, or why it has none. */
export function toolResult(found: Delivery | Unanswered): ReviewResult | Standing {
  if (!("status" in found)) return resultOf(found.review, found.round, found);
  return {
    status: found.status,
    thread_id: found.review.threadId,
    round: roundInQuestion(found),
    consensus: false,
    next_action: NEXT_ACTIONS[found.status],
  };
}
