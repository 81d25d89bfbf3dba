// Who is asked again after a turn has failed, and what is said where nobody is.

import type { ErrorKind, Failure } from "../../api/error.ts";
import { carriedAnswers } from "../apply-outcome.ts";
import type { Conversation } from "../outcome.ts";
import type { Absence, Attempt, Review, TurnRecord } from "../state.ts";
import { answersIn, askedConversations, isSameConversation, turnsOf } from "./turns.ts";

const UNAVAILABLE: readonly ErrorKind[] = ["cli_not_found", "not_logged_in", "quota_exhausted"];
/** One for a lost session, and one more where the new session's instructions are refused. */
const MAX_NEW_SESSIONS = 2;

export const INTERRUPTED: Failure = {
  kind: "cancelled",
  message: "The round was interrupted before the reviewer had finished.",
  hint: { kind: "resume_round" },
};

/** An adopted session is all there is of its review, so nothing can take its place. */
const isAdopting = (review: Review, turn: TurnRecord): boolean =>
  review.adoptedAtRound !== null && review.rounds.length === 0 && turn.session === review.threadId;

function mayStartNewSession(attempt: Attempt, failed: TurnRecord): boolean {
  if (!failed.end?.retry_in_new_session) return false;
  const lostSessions = turnsOf(attempt, failed).filter(
    (turn) => turn.reviewer === failed.reviewer && turn.end?.retry_in_new_session,
  );
  return lostSessions.length <= MAX_NEW_SESSIONS;
}

/** A fallback serves one seat only, or a panel of two could become one reviewer asked twice. */
export function freeFallback(
  review: Review,
  attempt: Attempt,
  conversation: Conversation,
  fallbacks: readonly string[],
): string | null {
  const inOtherSeats = attempt.turns.filter((turn) => turn.seat !== conversation.seat);
  const answeredEarlier = carriedAnswers(attempt, review.rounds.at(-1)).filter(
    ({ part }) => part === conversation.part,
  );
  const used = [...inOtherSeats, ...answeredEarlier, ...turnsOf(attempt, conversation)];
  const taken = new Set([...attempt.panel, ...used.map(({ reviewer }) => reviewer)]);
  return fallbacks.find((name) => !taken.has(name)) ?? null;
}

/** The failure that the seat's own reviewer has met in its last two turns, in other parts. */
export function lastingUnavailability(attempt: Attempt, seat: string): Failure | null {
  const finished = attempt.turns.filter((turn) => turn.reviewer === seat && turn.end !== null);
  const failures = finished.slice(-2).flatMap(({ end }) => end?.failure ?? []);
  const unavailable = failures.filter(({ kind }) => UNAVAILABLE.includes(kind));
  return unavailable.length === 2 ? (unavailable[1] ?? null) : null;
}

/** The same reviewer in a new session, or a fallback. Null where trying again cannot help. */
export function whoRetries(
  review: Review,
  attempt: Attempt,
  failed: TurnRecord,
  fallbacks: readonly string[],
): string | null {
  const failure = failed.end?.failure;
  const hasAnswer = answersIn(attempt, failed).length > 0;
  if (!failure) return null;
  if (isAdopting(review, failed) && !hasAnswer) return null;
  if (mayStartNewSession(attempt, failed)) return failed.reviewer;
  if (hasAnswer || !UNAVAILABLE.includes(failure.kind)) return null;
  return freeFallback(review, attempt, failed, fallbacks);
}

/** Why a conversation has no answer: its own reviewer's failure, with those of its fallbacks. */
function failureOf(attempt: Attempt, conversation: Conversation): Failure {
  const failures = new Map<string, Failure>();
  for (const turn of turnsOf(attempt, conversation)) {
    failures.set(turn.reviewer, turn.end?.failure ?? INTERRUPTED);
  }
  const ownFailure =
    failures.get(conversation.seat) ??
    lastingUnavailability(attempt, conversation.seat) ??
    INTERRUPTED;
  failures.delete(conversation.seat);

  let message = ownFailure.message;
  for (const [fallback, failure] of failures) {
    if (failure.kind === "cancelled") return INTERRUPTED;
    message += ` Its fallback ${fallback} failed too: ${failure.message}`;
  }
  return { ...ownFailure, message };
}

/** The conversations that were asked and gave none of these answers. */
export function absencesIn(attempt: Attempt, answers: readonly Conversation[]): Absence[] {
  return askedConversations(attempt)
    .filter((asked) => !answers.some((answer) => isSameConversation(answer, asked)))
    .map((asked) => ({ ...asked, failure: failureOf(attempt, asked) }));
}
