// Decides whether a call is worth a reviewer's time, and whose.

import { isDeepStrictEqual } from "node:util";
import type { ClonstError } from "../../api/error.ts";
import { allConversations } from "../conversation/turns.ts";
import type { Notes } from "../events.ts";
import { hasConsensus, isAcceptedByUser, isAtLimit } from "../next-step.ts";
import type { Conversation } from "../outcome.ts";
import { hasUnshownFindings } from "../rules/inherit.ts";
import { pendingDecisions, pendingNotes, type Review, type Round } from "../state.ts";
import { affectedConversations, standingAnswerIn } from "./affected.ts";
import { missingFix, pendingDecision, roundLimit } from "./refusals.ts";
import type { Submission } from "./submission.ts";

export type Admission = {
  /** What the journal keeps of the call's notes. Null where it has them, or they claim a fix that is not there. */
  notes: Notes | null;
} & (
  | { kind: "ask"; conversations: Conversation[]; retry: boolean }
  | { kind: "stored"; repeated: boolean }
  | { kind: "refused"; error: ClonstError }
);

/** The same call again, after its result was lost or a reviewer was absent, declares nothing new. */
function newNotes(review: Review, { notes, inputs }: Submission): Notes | null {
  const round = review.rounds.at(-1);
  const known = pendingNotes(review);
  const isUnfinished = !review.collected || Boolean(round?.absent.length);
  if (round?.attempt.inputs === inputs && isUnfinished) known.push(...round.notes);
  return known.some((each) => isDeepStrictEqual(each, notes)) ? null : notes;
}

function hasSameInputs(review: Review, round: Round, call: Submission): boolean {
  // No earlier answer serves where there are findings that its reviewer never saw.
  if (call.inherited?.length || hasUnshownFindings(review)) return false;
  if (call.standingChanged) return false;
  // A new size limit divides the same subject anew. That matters only while an answer is still due.
  const isDividedAlike = isDeepStrictEqual(round.attempt.snapshot.parts, call.snapshot.parts);
  return round.attempt.inputs === call.inputs && (isDividedAlike || !needsAnyAnswer(round));
}

const withoutFullAnswer = (round: Round): Conversation[] =>
  allConversations(round.attempt).filter((each) => !standingAnswerIn(round, each)?.inFull);

const needsAnyAnswer = (round: Round): boolean => withoutFullAnswer(round).length > 0;

const saysNothingNew = (review: Review, notes: Notes | null): boolean =>
  notes === null && pendingNotes(review).length === 0 && pendingDecisions(review).length === 0;

/** Every reviewer has answered these very inputs in full. Do those answers still serve? */
function answersStillServe(review: Review, call: Submission, notes: Notes | null): boolean {
  const isAccepted = isAcceptedByUser(review);
  if (!hasConsensus(review) && !isAccepted) return saysNothingNew(review, notes);
  if (call.waives) return true;
  // The user's answer to a question may still win the reviewer over, if a round is left.
  const mayWinOver = isAccepted && call.decides && !isAtLimit(review, call.settings.max_rounds);
  return notes === null && !mayWinOver;
}

function admitLaterCall(review: Review, round: Round, call: Submission): Admission {
  const notes = newNotes(review, call);
  const sameInputs = hasSameInputs(review, round, call);
  if (sameInputs && !needsAnyAnswer(round) && answersStillServe(review, call, notes)) {
    return { kind: "stored", repeated: review.collected && !call.decides, notes };
  }

  const bringsNothing = sameInputs && saysNothingNew(review, notes);
  const atLimit = roundLimit(review, round, call);
  const awaitsUser = pendingDecision(review, round);
  // At the limit no new round may start, so a decision alone still goes to the absent reviewer.
  const onlyRetryIsLeft = sameInputs && atLimit !== null && notes === null;
  const retry = round.absent.length > 0 && (bringsNothing || onlyRetryIsLeft);
  if (retry && !awaitsUser) {
    const conversations = round.absent.map(({ seat, part }) => ({ seat, part }));
    return { kind: "ask", conversations, retry, notes };
  }
  // An answer that was paid for and never seen is handed over before anything more is bought.
  if (bringsNothing && !review.collected) return { kind: "stored", repeated: false, notes };

  if (atLimit && !retry) return { kind: "refused", error: atLimit, notes };
  if (awaitsUser) return { kind: "refused", error: awaitsUser, notes };
  const noFix = missingFix(round, call, notes);
  if (noFix) return { kind: "refused", error: noFix, notes: null };

  if (bringsNothing) return { kind: "ask", conversations: withoutFullAnswer(round), retry, notes };
  return { kind: "ask", conversations: affectedConversations(review, round, call), retry, notes };
}

export function admit(review: Review | null, call: Submission): Admission {
  const round = review?.rounds.at(-1);
  if (review && round) return admitLaterCall(review, round, call);
  const notes = review ? newNotes(review, call) : call.notes;
  return { kind: "ask", conversations: allConversations(call), retry: false, notes };
}
