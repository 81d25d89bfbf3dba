// What the user should know about how an attempt went.

import { withHint } from "../api/error.ts";
import { turnsOf } from "./conversation/turns.ts";
import type { Answer, Attempt } from "./state.ts";

/** Only in format 1, which had no look-ups for a reviewer without a shell. */
function keptOutWarnings({ turns, settings }: Attempt): string[] {
  return turns
    .filter((turn) => turn.access === undefined && turn.project_path !== settings.project_path)
    .map(
      (turn) =>
        `${turn.reviewer} cannot be let into the project safely, so it sees the subject alone.`,
    );
}

function fallbackWarning(attempt: Attempt, answer: Answer): string[] {
  const { seat, reviewer } = answer;
  if (reviewer === seat) return [];
  const ownTurn = attempt.turns.findLast((turn) => turn.reviewer === seat && turn.end?.failure);
  const failure = ownTurn?.end?.failure;
  return [`${reviewer} reviewed in place of ${seat} (${failure?.kind}): ${failure?.message}`];
}

function followUpWarning(attempt: Attempt, answer: Answer): string[] {
  const failure = turnsOf(attempt, answer).at(-1)?.end?.failure;
  if (!failure) return [];
  return [`${answer.reviewer}'s follow-up turn failed (${failure.kind}): ${withHint(failure)}`];
}

export function attemptWarnings(attempt: Attempt, answers: readonly Answer[]): string[] {
  const warnings = [
    ...attempt.warnings,
    ...keptOutWarnings(attempt),
    ...answers.flatMap((answer) => fallbackWarning(attempt, answer)),
    ...answers.flatMap((answer) => followUpWarning(attempt, answer)),
    ...attempt.turns.flatMap((turn) => turn.access_warning ?? []),
    ...attempt.turns.flatMap(({ lookedUp }) => lookedUp?.warnings ?? []),
    ...attempt.turns.flatMap(({ end }) => end?.warnings ?? []),
  ];
  return [...new Set(warnings)];
}
