// The conversations of an attempt, and which of their turns count.

import type { Reading } from "../../answer/schema.ts";
import { hasObjection } from "../../answer/unread-objection.ts";
import { LOOK_UP_LIMITS } from "../../api/look-up.ts";
import type { Conversation } from "../outcome.ts";
import type { Attempt, Review, Round, TurnRecord } from "../state.ts";

/** A turn in which the reviewer said something. */
export interface Reply {
  turn: TurnRecord;
  reading: Reading;
}

export const isSameConversation = (one: Conversation, other: Conversation): boolean =>
  one.seat === other.seat && one.part === other.part;

/** Each reviewer of the panel, for each part of the subject. Consensus needs them all. */
export function allConversations({
  panel,
  snapshot,
}: Pick<Attempt, "panel" | "snapshot">): Conversation[] {
  const parts = snapshot.parts?.map(({ id }) => id) ?? [null];
  return panel.flatMap((seat) => parts.map((part) => ({ seat, part })));
}

/** The conversations in which this attempt asks a reviewer. */
export const askedConversations = (attempt: Attempt): Conversation[] =>
  attempt.conversations ?? attempt.asked.map((seat) => ({ seat, part: null }));

export const lastRoundAnswered = (review: Review, conversation: Conversation): Round | undefined =>
  review.rounds.findLast(({ answers }) =>
    answers.some((answer) => isSameConversation(answer, conversation)),
  );

export const turnsOf = (attempt: Attempt, conversation: Conversation): TurnRecord[] =>
  attempt.turns.filter((turn) => isSameConversation(turn, conversation));

export const repliesIn = (attempt: Attempt, conversation: Conversation): Reply[] =>
  turnsOf(attempt, conversation).flatMap((turn) =>
    turn.end?.reading ? [{ turn, reading: turn.end.reading }] : [],
  );

/** The reviewer approved text that only its session held, and the session may have lost that text. */
export function isBlindApproval({ turn, reading }: Reply): boolean {
  if (!turn.end?.compacted || turn.sent === "whole") return false;
  if (reading.verdict !== "APPROVED" || reading.blocked_by !== null) return false;
  return !hasObjection(reading);
}

/** The replies that ask to see code and are granted it. A reply that asks once too often is an answer. */
export const requestsIn = (attempt: Attempt, conversation: Conversation): Reply[] =>
  repliesIn(attempt, conversation)
    .filter(({ reading }) => reading.look_up.length > 0)
    .slice(0, LOOK_UP_LIMITS.turns);

export const isRequest = (attempt: Attempt, { turn }: Reply): boolean =>
  requestsIn(attempt, turn).some((request) => request.turn === turn);

/** The replies that count as answers, oldest first. */
export const answersIn = (attempt: Attempt, conversation: Conversation): Reply[] =>
  repliesIn(attempt, conversation).filter(
    (reply) => !isRequest(attempt, reply) && !isBlindApproval(reply),
  );
