// How each reviewer of a panel, and each part of a subject, came out.

import type { ReviewResult } from "../../api/result-schema.ts";
import { absencesBySeat } from "../../ledger/conversation/absences.ts";
import { type Round, standingAnswers } from "../../ledger/state.ts";

export function panelOutcome(round: Round): NonNullable<ReviewResult["reviewers"]> {
  const absences = absencesBySeat(round);
  const present = round.attempt.panel.filter(
    (seat) => !absences.some((each) => each.seat === seat),
  );
  const answered = present.map((seat) => {
    const answers = standingAnswers(round).filter((answer) => answer.seat === seat);
    return {
      reviewer: answers[0]?.reviewer ?? seat,
      approved: answers.length > 0 && answers.every(({ approves }) => approves),
      model: answers[0]?.model ?? null,
      error: null,
    };
  });
  const absent = absences.map(({ seat, failure }) => {
    return { reviewer: seat, approved: false, model: null, error: failure.kind };
  });
  return [...answered, ...absent];
}

export function partsOutcome(round: Round): NonNullable<ReviewResult["parts"]> {
  return (round.attempt.snapshot.parts ?? []).map(({ id, files }) => {
    const answers = standingAnswers(round).filter(({ part }) => part === id);
    const absence = round.absent.find(({ part }) => part === id);
    return {
      part: id,
      files: files.length,
      approved: !absence && answers.length > 0 && answers.every(({ approves }) => approves),
      error: absence?.failure.kind ?? null,
    };
  });
}
