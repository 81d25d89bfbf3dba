import { asSentence, type Failure } from "../api/error.ts";
import { LISTED_OMISSIONS } from "../api/limits.ts";
import { inParts } from "../api/parts.ts";
import { absencesBySeat } from "../ledger/conversation/absences.ts";
import { type Round, standingAnswers } from "../ledger/state.ts";

/** The round's warnings, then the call's own. `wordHint` words an absent reviewer's hint for one door. */
export function warningsAfter(
  round: Round,
  callWarnings: readonly string[],
  wordHint: (failure: Failure) => string,
): string[] {
  const warnings = [...round.warnings];
  for (const { seat, parts, failure } of absencesBySeat(round)) {
    const { kind, message } = failure;
    warnings.push(
      `${inParts(seat, parts)} did not answer (${kind}): ${asSentence(message)} ${wordHint(failure)}`,
    );
  }
  for (const { reviewer, reading } of standingAnswers(round)) {
    if (reading.blocked_by) warnings.push(`${reviewer} was blocked: ${reading.blocked_by}`);
  }
  const { omitted } = round.attempt.snapshot;
  if (omitted.length > LISTED_OMISSIONS) {
    warnings.push(`${omitted.length} files were omitted. The report names them all.`);
  }
  return [...new Set([...warnings, ...callWarnings])];
}
