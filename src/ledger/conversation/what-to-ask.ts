// What a conversation still needs from its reviewer. Failed turns play no part here: see retry.ts.

import type { Reading } from "../../answer/schema.ts";
import type { Conversation } from "../outcome.ts";
import { type FollowUpReason, reasonForFollowUp } from "../rules/weigh-answer.ts";
import type { Attempt, Review } from "../state.ts";
import { isBlindApproval, isRequest, repliesIn, type Reply } from "./turns.ts";

export type Ask =
  | { purpose: "review" }
  /** The whole subject again, in a new session. */
  | { purpose: "resend" }
  /** The code that the reviewer asked to see. */
  | { purpose: "look_up"; request: Reply }
  | { purpose: "follow_up"; reason: FollowUpReason; earlier: Reading };

/** Null once the conversation has its answer. */
export function whatToAsk(
  review: Review,
  attempt: Attempt,
  conversation: Conversation,
): Ask | null {
  const replies = repliesIn(attempt, conversation);
  const latest = replies.at(-1);
  if (!latest) return { purpose: "review" };
  if (isRequest(attempt, latest)) return { purpose: "look_up", request: latest };
  if (isBlindApproval(latest)) return { purpose: "resend" };

  const hadFollowUp = replies.some(({ turn }) => turn.purpose === "follow_up");
  if (hadFollowUp) return null;
  const reason = reasonForFollowUp({ review, attempt, conversation }, latest.reading);
  return reason && { purpose: "follow_up", reason, earlier: latest.reading };
}
