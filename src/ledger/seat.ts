// One seat's way through an attempt: which turn comes next, and what its turns add up to.
import type { Reading } from "../answer/schema.ts";
import type { ErrorKind, Failure } from "../api/error.ts";
import type { TurnStart } from "./events.ts";
import type { Attempt, Review, TurnRecord } from "./state.ts";
import { type Flaw, flawOf } from "./weigh-answer.ts";

export interface TurnPlan extends Pick<TurnStart, "reviewer" | "purpose"> {
  /** For a follow-up: what was wrong, and in which answer. */
  mend?: { flaw: Flaw; reading: Reading };
}

const UNAVAILABLE: readonly ErrorKind[] = ["cli_not_found", "not_logged_in", "quota_exhausted"];
/** One for a lost session, and one more where the new session's instructions are refused. */
const MAX_NEW_SESSIONS = 2;

export const INTERRUPTED: Failure = {
  kind: "cancelled",
  message: "The round was interrupted before the reviewer had finished.",
  hint: "Nothing is lost. Call clonst_review with this thread_id alone to run the round again.",
};

const turnsOf = (attempt: Attempt, seat: string): TurnRecord[] =>
  attempt.turns.filter((turn) => turn.seat === seat);

/** The reviewer approved something that only its session held, and the session may have lost it. */
function isUnfounded({ sent, end }: TurnRecord): boolean {
  const reading = end?.reading;
  if (!reading || !end.compacted || sent === "whole" || reading.verdict !== "APPROVED") {
    return false;
  }
  const objects =
    reading.required_changes.length > 0 ||
    reading.rulings.some(({ ruling }) => ruling === "upheld");
  return !objects && reading.blocked_by === null;
}

/** The turns whose answers count, oldest first. */
export const answeredTurns = (attempt: Attempt, seat: string): TurnRecord[] =>
  turnsOf(attempt, seat).filter((turn) => turn.end?.reading && !isUnfounded(turn));

/** Null once the seat has nothing more to try in this attempt. */
export function nextTurn(
  review: Review,
  attempt: Attempt,
  seat: string,
  fallbacks: readonly string[],
): TurnPlan | null {
  // A turn that was stopped, or died with its program, is as good as never started.
  const turns = turnsOf(attempt, seat).filter(({ end }) => end?.failure?.kind !== "cancelled");
  const last = turns.at(-1);
  if (!last?.end) return last ? null : { reviewer: seat, purpose: "review" };
  const { reviewer, end } = last;
  const reading = answeredTurns(attempt, seat).at(-1)?.end?.reading;
  const flaw = reading && flawOf(review, seat, reading);
  const mend = flaw ? { flaw, reading } : undefined;

  if (end.failure) {
    const newSessions = turns.filter(
      (turn) => turn.reviewer === reviewer && turn.end?.retry_in_new_session,
    ).length;
    // An adopted session is all there is of that review, so without it there is nothing to go on with.
    const adopting =
      review.adoptedAtRound !== null &&
      review.rounds.length === 0 &&
      turns.length === 1 &&
      last.session === review.threadId;
    if (end.retry_in_new_session && newSessions <= MAX_NEW_SESSIONS && !adopting) {
      return { reviewer, purpose: last.purpose, mend };
    }
    if (reading || adopting || !UNAVAILABLE.includes(end.failure.kind)) return null;
    const taken = new Set([...attempt.panel, ...attempt.turns.map((turn) => turn.reviewer)]);
    const standIn = fallbacks.find((name) => !taken.has(name));
    return standIn ? { reviewer: standIn, purpose: "review" } : null;
  }
  if (isUnfounded(last)) return { reviewer, purpose: "resend" };
  const followedUp = turns.some(({ purpose }) => purpose === "follow_up");
  return mend && !followedUp ? { reviewer, purpose: "follow_up", mend } : null;
}

/** Seats whose answer is in, and whose follow-up is not. */
export const seatsOwedATurn = (review: Review, attempt: Attempt): string[] =>
  attempt.asked.filter(
    (seat) => answeredTurns(attempt, seat).length > 0 && nextTurn(review, attempt, seat, []),
  );

/** Why a seat has no answer: its own reviewer's failure, with those of its stand-ins. */
export function failureOf(attempt: Attempt, seat: string): Failure {
  const byReviewer = new Map(
    turnsOf(attempt, seat).map((turn) => [turn.reviewer, turn.end?.failure ?? INTERRUPTED]),
  );
  const [[, own] = [seat, INTERRUPTED], ...standIns] = byReviewer;
  if (standIns.some(([, { kind }]) => kind === "cancelled")) return INTERRUPTED;
  const others = standIns.map(
    ([name, failure]) => ` Its fallback ${name} failed too: ${failure.message}`,
  );
  return { ...own, message: own.message + others.join("") };
}
