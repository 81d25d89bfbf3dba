// Joins what is to be asked with who is to be asked. First turns, retries and recovery all use it.

import type { Conversation } from "../outcome.ts";
import type { Attempt, Review } from "../state.ts";
import { freeFallback, lastingUnavailability, whoRetries } from "./retry.ts";
import { answersIn, askedConversations, requestsIn, turnsOf } from "./turns.ts";
import { type Ask, whatToAsk } from "./what-to-ask.ts";

export interface TurnPlan extends Conversation {
  reviewer: string;
  ask: Ask;
}

/** A reviewer that is out of quota is not tried again for each of forty parts. */
function whoStarts(
  review: Review,
  attempt: Attempt,
  conversation: Conversation,
  fallbacks: readonly string[],
): string | null {
  if (lastingUnavailability(attempt, conversation.seat) === null) return conversation.seat;
  return freeFallback(review, attempt, conversation, fallbacks);
}

function whoIsAsked(
  review: Review,
  attempt: Attempt,
  conversation: Conversation,
  fallbacks: readonly string[],
): string | null {
  // A turn that was stopped, or died with its program, is as good as never started.
  const last = turnsOf(attempt, conversation).findLast(
    (turn) => turn.end?.failure?.kind !== "cancelled",
  );
  if (!last) return whoStarts(review, attempt, conversation, fallbacks);
  const isRunning = last.end === null;
  if (isRunning) return null;
  return last.end?.failure ? whoRetries(review, attempt, last, fallbacks) : last.reviewer;
}

/** Null once the conversation has its answer, or has nothing more to try in this attempt. */
export function nextTurn(
  review: Review,
  attempt: Attempt,
  conversation: Conversation,
  fallbacks: readonly string[],
): TurnPlan | null {
  const ask = whatToAsk(review, attempt, conversation);
  const reviewer = whoIsAsked(review, attempt, conversation, fallbacks);
  if (ask === null || reviewer === null) return null;
  return { seat: conversation.seat, part: conversation.part, reviewer, ask };
}

const hasPaidReply = (attempt: Attempt, conversation: Conversation): boolean =>
  answersIn(attempt, conversation).length + requestsIn(attempt, conversation).length > 0;

/** Those that were stopped between two turns. Their replies were paid for, so they must go on. */
export function unfinishedConversations(review: Review, attempt: Attempt): Conversation[] {
  return askedConversations(attempt)
    .filter((conversation) => hasPaidReply(attempt, conversation))
    .filter((conversation) => nextTurn(review, attempt, conversation, []) !== null);
}
