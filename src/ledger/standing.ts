// The standing decisions that a review has been told, and those that were made in it.

import type { AppliedDecision, RecordedDecision } from "../api/standing-decision.ts";
import type { Attempt, Finding, Review } from "./state.ts";

export const decisionsToldIn = (attempt: Attempt | null | undefined): RecordedDecision[] =>
  attempt?.standing_decisions ?? [];

/** The findings that only a standing decision keeps from blocking. */
export const settledFindings = (review: Review): Finding[] =>
  review.findings.filter(({ status, settled_by }) => status === "waived" && settled_by);

/** Those that the latest round rests on, and those that the user made in this review. */
export function appliedDecisions(review: Review): AppliedDecision[] {
  function applied(decision: RecordedDecision, from: string | null): AppliedDecision {
    const { key, quote: _quote, ...named } = decision;
    const settled = settledFindings(review).filter(({ settled_by }) => settled_by === key);
    return { ...named, settled: settled.map(({ id }) => id), remembered_from: from };
  }
  const told = decisionsToldIn(review.rounds.at(-1)?.attempt);
  return [
    ...told.map((decision) => applied(decision, null)),
    ...review.remembered.map(({ from, decision }) => applied(decision, from)),
  ];
}

const VERBS = { waive: "waived it", fix: "ordered it fixed" };

/** One decision in plain text, for a reviewer, a question or a report. */
export function describeDecision(
  decision: Omit<RecordedDecision, "key" | "shared" | "quote">,
): string {
  const { id, point, ruling, answer, file, date } = decision;
  const head = file === null ? id : `${id} ${file}`;
  const verb = ruling === null ? "answered" : VERBS[ruling];
  const when = date === null ? "" : ` on ${date}`;
  const words = answer === "" ? "." : `: ${answer}`;
  return `${head}: ${point}\nThe user ${verb}${when}${words}`;
}
