// Enters the recorded outcome of a round into its review.

import { allConversations, askedConversations, isSameConversation } from "./conversation/turns.ts";
import type { FindingUpdate, Outcome, RecordedAnswer } from "./outcome.ts";
import {
  type Absence,
  type Answer,
  type Attempt,
  findingById,
  openFindings,
  type Review,
  type Round,
  standingAnswers,
} from "./state.ts";

export function updateFinding(review: Review, update: FindingUpdate): void {
  const { failed_rejections: failedRejections, history: added, ...fields } = update;
  const known = findingById(review, update.id);
  const history = [...(known?.history ?? []), ...added];
  if (known) Object.assign(known, fields, { failedRejections, history });
  else review.findings.push({ ...fields, failedRejections, history });
}

/** Joins a recorded answer with the words of its turn. */
function restoreAnswer(attempt: Attempt, recorded: RecordedAnswer): Answer[] {
  const turn = attempt.turns.find((each) => each.turn === recorded.turn);
  if (!turn?.end?.reading) return [];
  const answer = {
    seat: recorded.seat,
    part: recorded.part,
    turn: turn.turn,
    reviewer: turn.reviewer,
    model: turn.end.model,
    effort: turn.end.effort,
    reading: recorded.merged ?? turn.end.reading,
    inFull: recorded.in_full,
    approves: recorded.approves,
    objections: recorded.objections,
    demandIds: recorded.demand_ids,
    risks: recorded.risks,
  };
  return [answer];
}

/** The earlier answers of the conversations that the attempt did not ask again. */
export function carriedAnswers(attempt: Attempt, previous: Round | undefined): Answer[] {
  if (!previous) return [];
  const asked = askedConversations(attempt);
  const notAsked = allConversations(attempt).filter(
    (conversation) => !asked.some((each) => isSameConversation(each, conversation)),
  );
  return standingAnswers(previous).filter((answer) =>
    notAsked.some((conversation) => isSameConversation(conversation, answer)),
  );
}

function addRound(review: Review, attempt: Attempt): Round {
  const previous = review.rounds.at(-1);
  const round: Round = {
    number: attempt.round,
    attempt,
    finishedAt: attempt.startedAt,
    notes: review.notes.slice(previous?.attempt.noteCount ?? 0, attempt.noteCount),
    decisions: review.decisions.slice(previous?.attempt.decisionCount ?? 0, attempt.decisionCount),
    answers: [],
    carried: carriedAnswers(attempt, previous),
    absent: [],
    dropped: previous?.attempt.panel.filter((seat) => !attempt.panel.includes(seat)) ?? [],
    changedSince: [],
    warnings: [],
    openFindings: 0,
    stalled: 0,
    consensus: false,
    step: "continue",
  };
  review.rounds.push(round);
  return round;
}

/** A retry that fails again still leaves its round standing, with the other reviewers' answers. */
export const countsAsRound = (attempt: Attempt, answers: readonly unknown[]): boolean =>
  answers.length > 0 || attempt.retry;

/** Puts an attempt's answers into a new round, or into the round that it retries. */
export function enterAnswers(
  review: Review,
  attempt: Attempt,
  { answers, absent, warnings }: Pick<Round, "answers" | "absent" | "warnings">,
): Round {
  const retried = attempt.retry ? review.rounds.at(-1) : undefined;
  const round = retried ?? addRound(review, attempt);
  round.answers = [...round.answers, ...answers];
  round.absent = absent;
  round.warnings = [...new Set([...round.warnings, ...warnings])];
  return round;
}

/** Where nobody answered, the first failure speaks for the attempt, with every reviewer's message. */
export function enterFailure(review: Review, absent: readonly Absence[]): void {
  const first = absent[0]?.failure;
  const messages = new Set(absent.map(({ failure }) => failure.message));
  review.failure = first ? { ...first, message: [...messages].join(" ") } : null;
}

/** Returns the round, or null where the attempt does not count as one. */
export function applyOutcome(review: Review, attempt: Attempt, outcome: Outcome): Round | null {
  if (!countsAsRound(attempt, outcome.answers)) {
    enterFailure(review, outcome.absent);
    return null;
  }
  for (const update of outcome.findings) updateFinding(review, update);
  for (const defect of outcome.minor_defects) {
    const known = review.minorDefects.find(({ id }) => id === defect.id);
    if (known) Object.assign(known, defect);
    else review.minorDefects.push({ ...defect });
  }
  for (const question of outcome.questions) {
    review.questions.push({ ...question, round: attempt.round, decision: null });
  }
  const answers = outcome.answers.flatMap((answer) => restoreAnswer(attempt, answer));
  const round = enterAnswers(review, attempt, { ...outcome, answers });
  round.openFindings = openFindings(review).length;
  round.stalled = outcome.stalled;
  round.consensus = outcome.consensus;
  round.step = outcome.step;
  return round;
}
