// Format 1, frozen: whether a reviewer's answers were in full, and whether they approved.

import type { Reading } from "../../answer/schema.ts";
import { type Answer, type Finding, findingById, openFindings, type Review } from "../state.ts";
import { matchingFinding, matchKey, plainForm } from "./matching.ts";
import { askedIn } from "./questions.ts";

function joinReadings(earlier: readonly Reading[], last: Reading): Reading {
  const all = [...earlier, last];
  const restated = new Set(last.required_changes.map(matchKey));
  const askedAgain = new Set(last.questions.map(({ question }) => plainForm(question)));
  const rulings = earlier.flatMap((each) => each.rulings);
  const demands = earlier.flatMap((each) => each.required_changes);
  const questions = earlier.flatMap((each) => each.questions);
  return {
    ...last,
    rulings: rulings.filter(({ ruling }) => ruling === "upheld").concat(last.rulings),
    required_changes: demands
      .filter((demand) => !restated.has(matchKey(demand)))
      .concat(last.required_changes),
    questions: questions
      .filter(({ question }) => !askedAgain.has(plainForm(question)))
      .concat(last.questions),
    critique: all.findLast((each) => each.critique)?.critique ?? "",
    blocked_by: all.findLast((each) => each.blocked_by)?.blocked_by ?? null,
    feedback: all.findLast((each) => each.feedback)?.feedback ?? null,
    suggestions: [...new Set(all.flatMap((each) => each.suggestions))],
    risks_identified: [...new Set(all.flatMap((each) => each.risks_identified))],
  };
}

interface Tally {
  /** Undefined stands for a new finding. */
  objections: (Finding | undefined)[];
  skipsFinding: boolean;
}

function tally(review: Review, seat: string, reading: Reading): Tally {
  const upheld = reading.rulings.filter(({ ruling }) => ruling === "upheld");
  const objections = [
    ...reading.required_changes.map((demand) => matchingFinding(review, seat, demand)),
    ...upheld.map(({ id }) => findingById(review, id)),
  ];
  const ruled = new Set(reading.rulings.map(({ id }) => id));
  const skipsFinding = openFindings(review).some(
    (each) => each.judges.includes(seat) && !objections.includes(each) && !ruled.has(each.id),
  );
  return { objections, skipsFinding };
}

function isConsistent(review: Review, seat: string, reading: Reading): boolean {
  if (reading.defect !== null) return false;
  const { objections, skipsFinding } = tally(review, seat, reading);
  if (reading.verdict === "APPROVED") {
    return !skipsFinding && objections.every((finding) => finding?.status === "waived");
  }
  if (skipsFinding || reading.blocked_by !== null) return true;
  return objections.length > 0 || askedIn(reading).length > 0;
}

export function replayWeighing(
  review: Review,
  seat: string,
  earlier: readonly Reading[],
  last: Reading,
): Pick<Answer, "reading" | "inFull" | "approves"> {
  const reading = joinReadings(earlier, last);
  const { objections, skipsFinding } = tally(review, seat, reading);
  const consistent = isConsistent(review, seat, last) || isConsistent(review, seat, reading);
  const inFull = consistent && !skipsFinding && reading.blocked_by === null;
  const approves = inFull && reading.verdict === "APPROVED" && objections.length === 0;
  return { reading, inFull, approves };
}
