// The one place where a reviewer's answers change the ledger.
import { withHint } from "../api/error.ts";
import type { RoundStart } from "./events.ts";
import { reassignFindings, recordAnswer } from "./findings.ts";
import { nextStep } from "./next-step.ts";
import { answeredTurns, failureOf } from "./seat.ts";
import { settleFindings } from "./settle-findings.ts";
import {
  type Answer,
  type Attempt,
  openFindings,
  type Review,
  type Round,
  standingAnswers,
} from "./state.ts";
import { judge } from "./weigh-answer.ts";

function takeAnswers(review: Review, attempt: Attempt): Answer[] {
  // All are judged before any is recorded, so that the panel's order decides nothing.
  const judged = attempt.asked.flatMap((seat) => {
    const turns = answeredTurns(attempt, seat);
    const readings = turns.flatMap(({ end }) => end?.reading ?? []);
    const [turn, last] = [turns.at(-1), readings.pop()];
    if (!turn?.end || !last) return [];
    const { model, effort } = turn.end;
    return [
      { seat, reviewer: turn.reviewer, model, effort, ...judge(review, seat, readings, last) },
    ];
  });
  return judged.map((answer) => ({
    ...answer,
    ...recordAnswer(
      review,
      { seat: answer.seat, reviewer: answer.reviewer, round: attempt.round },
      answer.reading,
    ),
  }));
}

function openRound(review: Review, attempt: Attempt): Round {
  const before = review.rounds.at(-1);
  const round: Round = {
    number: attempt.round,
    attempt,
    finishedAt: attempt.startedAt,
    notes: review.notes.slice(before?.attempt.noteCount ?? 0, attempt.noteCount),
    decisions: review.decisions.slice(before?.attempt.decisionCount ?? 0, attempt.decisionCount),
    answers: [],
    carried:
      before?.attempt.inputs === attempt.inputs
        ? standingAnswers(before).filter(({ seat }) => !attempt.asked.includes(seat))
        : [],
    absent: [],
    dropped: before?.attempt.panel.filter((seat) => !attempt.panel.includes(seat)) ?? [],
    changedSince: [],
    warnings: [],
    openFindings: 0,
    stalled: 0,
    step: "continue",
  };
  review.rounds.push(round);
  return round;
}

function warningsOf(attempt: Attempt, answers: readonly Answer[]): string[] {
  const standIns = answers
    .filter(({ seat, reviewer }) => seat !== reviewer)
    .map(({ seat, reviewer }) => {
      const own = attempt.turns.findLast((turn) => turn.reviewer === seat)?.end?.failure;
      return `${reviewer} reviewed in place of ${seat} (${own?.kind}): ${own?.message}`;
    });
  const failedLater = answers.flatMap(({ seat, reviewer }) => {
    const failure = attempt.turns.findLast((turn) => turn.seat === seat)?.end?.failure;
    return failure
      ? `${reviewer}'s follow-up turn failed (${failure.kind}): ${withHint(failure)}`
      : [];
  });
  const keptOut = attempt.turns
    .filter(({ project_path }) => project_path !== attempt.settings.project_path)
    .map(
      ({ reviewer }) =>
        `${reviewer} cannot be let into the project safely, so it sees the subject alone.`,
    );
  return [
    ...attempt.warnings,
    ...keptOut,
    ...standIns,
    ...failedLater,
    ...attempt.turns.flatMap(({ end }) => end?.warnings ?? []),
  ];
}

function measureProgress(review: Review, round: Round): void {
  const before = review.rounds.at(-2);
  round.openFindings = openFindings(review).length;
  if (before && round.openFindings >= before.openFindings) {
    round.stalled = (before.step === "checkpoint" ? 0 : before.stalled) + 1;
  } else round.stalled = 0;
  round.step = nextStep(review);
}

export function startRound(review: Review, start: RoundStart, at: string): void {
  const attempt = {
    ...start,
    startedAt: at,
    settings: review.settings,
    noteCount: review.notes.length,
    decisionCount: review.decisions.length,
    judgesBefore: reassignFindings(review, start.panel),
    turns: [],
  };
  Object.assign(review, {
    running: attempt,
    lastAttempt: attempt,
    failure: null,
    submittedInputs: start.inputs,
  });
}

export function finishRound(
  review: Review,
  attempt: Attempt,
  at: string,
  changedSince: string[],
): void {
  review.running = null;
  const answers = takeAnswers(review, attempt);
  const absent = attempt.asked
    .filter((seat) => !answers.some((answer) => answer.seat === seat))
    .map((seat) => ({ seat, failure: failureOf(attempt, seat) }));
  // A retry that fails again leaves its round standing, with the others' answers.
  if (answers.length === 0 && !attempt.retry) {
    for (const [finding, judges] of attempt.judgesBefore) finding.judges = judges;
    const [first, ...others] = absent.map(({ failure }) => failure);
    review.failure = first
      ? { ...first, message: [first, ...others].map(({ message }) => message).join(" ") }
      : null;
    return;
  }
  const round = (attempt.retry && review.rounds.at(-1)) || openRound(review, attempt);
  round.answers.push(...answers);
  round.warnings = [...new Set([...round.warnings, ...warningsOf(attempt, answers)])];
  Object.assign(round, { absent, changedSince, finishedAt: at });
  review.collected = false;
  settleFindings(review, round, answers);
  measureProgress(review, round);
}
