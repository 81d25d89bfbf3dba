// Weighs a reviewer's answer against the ledger, before the ledger takes it in.

import { mergeReadings } from "../../answer/merge.ts";
import type { Demand, Reading } from "../../answer/schema.ts";
import { type Finding, findingById } from "../state.ts";
import { findingsToRuleOn, type Speaker } from "./assign-findings.ts";
import { draftsOf, withDrafts } from "./drafts.ts";
import { withoutMinorRulings } from "./minor-defects.ts";
import { questionsIn } from "./questions.ts";
import { repeatedFinding } from "./repeats.ts";
import { isSettled, upheldAsDemand } from "./standing-decisions.ts";

/** Why an answer earns its one follow-up turn. */
export type FollowUpReason =
  | { kind: "unclean"; defect: string }
  | { kind: "no_look_ups_left" }
  | { kind: "approves_with_demand" }
  | { kind: "objects_to_nothing" }
  | { kind: "unruled"; ids: string[] };

interface Objection {
  /** Missing where the point is new. */
  finding: Finding | undefined;
  /** False where the user has waived it, in this review or by a standing decision. */
  blocks: boolean;
}

/** Each thing that the answer holds against the subject. */
function objectionsIn(speaker: Speaker, reading: Reading): Objection[] {
  function objection(point: Demand | Finding, finding: Finding | undefined): Objection {
    const isWaived = finding?.status === "waived" || isSettled(speaker, point, finding);
    return { finding, blocks: !isWaived };
  }
  const demanded = reading.required_changes.map((demand) =>
    objection(demand, repeatedFinding(speaker, demand)),
  );
  const upheld = withoutMinorRulings(speaker, reading)
    .rulings.filter(({ ruling }) => ruling === "upheld")
    .map(({ id, reason }) => {
      const finding = findingById(speaker.review, id);
      return objection(finding ?? upheldAsDemand(speaker, id, reason), finding);
    });
  return [...demanded, ...upheld];
}

function unruledIds(speaker: Speaker, reading: Reading): string[] {
  const objections = objectionsIn(speaker, reading);
  return findingsToRuleOn(speaker)
    .filter((finding) => !objections.some((each) => each.finding === finding))
    .filter((finding) => !reading.rulings.some(({ id }) => id === finding.id))
    .map(({ id }) => id);
}

export function reasonForFollowUp(speaker: Speaker, reading: Reading): FollowUpReason | null {
  if (reading.look_up.length > 0) return { kind: "no_look_ups_left" };
  if (reading.defect !== null) return { kind: "unclean", defect: reading.defect };
  const objections = objectionsIn(speaker, reading);
  const unruled = unruledIds(speaker, reading);

  if (reading.verdict === "APPROVED") {
    if (objections.some(({ blocks }) => blocks)) return { kind: "approves_with_demand" };
    return unruled.length > 0 ? { kind: "unruled", ids: unruled } : null;
  }
  const grounds = objections.length + unruled.length + questionsIn(reading).length;
  if (grounds === 0 && reading.blocked_by === null) return { kind: "objects_to_nothing" };
  return null;
}

/** A verdict that named nothing to change may be taken back, but the author still gets its words. */
function doubtsTakenBack(speaker: Speaker, earlier: readonly Reading[], last: Reading): string[] {
  if (last.verdict !== "APPROVED") return [];
  return earlier
    .filter((reading) => reasonForFollowUp(speaker, reading)?.kind === "objects_to_nothing")
    .filter(({ critique }) => critique.trim() !== "")
    .map(({ critique }) => `Before it approved, the reviewer asked for changes: ${critique}`);
}

export interface WeighedAnswer {
  /** The last answer, with the objections of the earlier ones. */
  reading: Reading;
  inFull: boolean;
  approves: boolean;
}

export function weighAnswer(
  speaker: Speaker,
  earlier: readonly Reading[],
  last: Reading,
): WeighedAnswer {
  const merged = withDrafts(mergeReadings(earlier, last), draftsOf(speaker));
  const doubts = doubtsTakenBack(speaker, earlier, last);
  const reading = { ...merged, risks_identified: [...merged.risks_identified, ...doubts] };
  // A sound second answer is not spoilt by the objections that it keeps of the first.
  const isSound =
    reasonForFollowUp(speaker, last) === null || reasonForFollowUp(speaker, reading) === null;
  const rulesOnAll = unruledIds(speaker, reading).length === 0;
  const inFull = isSound && rulesOnAll && reading.blocked_by === null;
  const objects = objectionsIn(speaker, reading).length > 0;
  return { reading, inFull, approves: inFull && reading.verdict === "APPROVED" && !objects };
}
