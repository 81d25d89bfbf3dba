// A journal of format 1 holds the reviewers' answers, but not what was decided from them. This folder
// keeps the rules of that time, so that such a journal gives the same ledger for ever.
// Never change what these files decide, and never let them call today's rules in ../rules/.

import { countsAsRound, enterAnswers, enterFailure } from "../apply-outcome.ts";
import { attemptWarnings } from "../attempt-warnings.ts";
import { absencesIn } from "../conversation/retry.ts";
import {
  type Answer,
  type Attempt,
  type Finding,
  openFindings,
  type Review,
  type Round,
  type TurnRecord,
} from "../state.ts";
import { replayClosings } from "./closings.ts";
import { replayFindings } from "./findings.ts";
import { replayProgress } from "./progress.ts";
import { replayQuestions } from "./questions.ts";
import { replayWeighing } from "./weighing.ts";

function counts({ sent, end }: TurnRecord): boolean {
  if (!end?.reading) return false;
  const { verdict, required_changes, rulings, blocked_by } = end.reading;
  const mayHaveLostSubject = end.compacted && sent !== "whole";
  if (!mayHaveLostSubject || verdict !== "APPROVED" || blocked_by !== null) return true;
  return required_changes.length > 0 || rulings.some(({ ruling }) => ruling === "upheld");
}

function passFindingsToPanel(review: Review, panel: readonly string[]): void {
  for (const finding of openFindings(review)) {
    const remaining = finding.judges.filter((seat) => panel.includes(seat));
    finding.judges = remaining.length > 0 ? remaining : [...panel];
  }
}

function waiverRisks(objections: readonly Finding[]): string[] {
  return objections
    .filter(({ status }) => status === "waived")
    .map(({ id, history }) => {
      return `${id} stays waived by the user, and was raised again: ${history.at(-1)?.text}`;
    });
}

function replayAnswers(review: Review, attempt: Attempt): Answer[] {
  const weighed = attempt.asked.flatMap((seat) => {
    const turns = attempt.turns.filter((turn) => turn.seat === seat && counts(turn));
    const last = turns.at(-1);
    if (!last?.end?.reading) return [];
    const earlier = turns.slice(0, -1).flatMap(({ end }) => end?.reading ?? []);
    const weight = replayWeighing(review, seat, earlier, last.end.reading);
    const { model, effort } = last.end;
    return [
      { seat, part: null, turn: last.turn, reviewer: last.reviewer, model, effort, ...weight },
    ];
  });
  return weighed.map((answer) => {
    const voice = { seat: answer.seat, reviewer: answer.reviewer, round: attempt.round };
    const { objections, demandIds } = replayFindings(review, voice, answer.reading);
    const risks = [...replayQuestions(review, voice, answer.reading), ...waiverRisks(objections)];
    return { ...answer, objections: objections.map(({ id }) => id), demandIds, risks };
  });
}

/** Returns the round, or null where the attempt does not count as one. */
export function replayRound(review: Review, attempt: Attempt): Round | null {
  if (!countsAsRound(attempt, attempt.turns.filter(counts))) {
    enterFailure(review, absencesIn(attempt, []));
    return null;
  }
  passFindingsToPanel(review, attempt.panel);
  const answers = replayAnswers(review, attempt);
  const absent = absencesIn(attempt, answers);
  const warnings = attemptWarnings(attempt, answers);
  const round = enterAnswers(review, attempt, { answers, absent, warnings });
  replayClosings(review, round, answers);
  replayProgress(review, round);
  return round;
}
