// Weighs a reviewer's answer against the ledger, before the ledger takes it in.
import { type Demand, demandKey, mergeReadings, type Reading } from "../answer/schema.ts";
import { questionsIn } from "./questions.ts";
import { type Finding, findingById, openFindings, type Review } from "./state.ts";

/** Why an answer earns its one follow-up turn. */
export type Flaw =
  | { kind: "unclean"; defect: string }
  | { kind: "approves_with_demand" }
  | { kind: "objects_to_nothing" }
  | { kind: "unruled"; ids: string[] };

export const findingsBefore = (review: Review, seat: string): Finding[] =>
  openFindings(review).filter(({ judges }) => judges.includes(seat));

/** A seat speaks of its own findings, and of waived ones, since every seat is told of a waiver. */
export const concerns = (finding: Finding, seat: string): boolean =>
  finding.judges.includes(seat) || finding.status === "waived";

/** The finding that a demand restates. */
export function restatedBy(review: Review, seat: string, demand: Demand): Finding | undefined {
  const named = findingById(review, demand.repeats);
  if (named && concerns(named, seat)) return named;
  const key = demandKey(demand);
  return review.findings.find((finding) => finding.key === key && finding.judges.includes(seat));
}

/** What an answer holds against the subject: the finding that each objection means, or undefined for a new one. */
function objectionsOf(review: Review, seat: string, reading: Reading): (Finding | undefined)[] {
  return [
    ...reading.required_changes.map((demand) => restatedBy(review, seat, demand)),
    ...reading.rulings
      .filter(({ ruling }) => ruling === "upheld")
      .map(({ id }) => findingById(review, id)),
  ];
}

function unruledIds(review: Review, seat: string, reading: Reading): string[] {
  const objections = objectionsOf(review, seat, reading);
  return findingsBefore(review, seat)
    .filter(
      (finding) =>
        !objections.includes(finding) && !reading.rulings.some(({ id }) => id === finding.id),
    )
    .map(({ id }) => id);
}

export function flawOf(review: Review, seat: string, reading: Reading): Flaw | null {
  if (reading.defect !== null) return { kind: "unclean", defect: reading.defect };
  const objections = objectionsOf(review, seat, reading);
  const ids = unruledIds(review, seat, reading);
  if (reading.verdict === "APPROVED") {
    if (objections.some((finding) => finding?.status !== "waived")) {
      return { kind: "approves_with_demand" };
    }
    return ids.length > 0 ? { kind: "unruled", ids } : null;
  }
  const hasGrounds =
    objections.length + ids.length + questionsIn(reading).length > 0 || reading.blocked_by !== null;
  return hasGrounds ? null : { kind: "objects_to_nothing" };
}

export interface Judgement {
  reading: Reading;
  inFull: boolean;
  approves: boolean;
}

export function judge(
  review: Review,
  seat: string,
  earlier: readonly Reading[],
  last: Reading,
): Judgement {
  const reading = mergeReadings(earlier, last);
  // A sound second answer is not flawed by the objections that it inherits from the first.
  const flawed = flawOf(review, seat, last) !== null && flawOf(review, seat, reading) !== null;
  const inFull =
    !flawed && reading.blocked_by === null && unruledIds(review, seat, reading).length === 0;
  const approves =
    inFull && reading.verdict === "APPROVED" && objectionsOf(review, seat, reading).length === 0;
  return { reading, inFull, approves };
}
