// Real but small bugs. Each is listed once, and none ever blocks.

import { comparable, isSameDemand } from "../../answer/sameness.ts";
import type { Demand, Reading } from "../../answer/schema.ts";
import type { MinorDefect } from "../outcome.ts";
import { isInOwnPart, type Speaker } from "./assign-findings.ts";

function isRepeatOf(known: MinorDefect, demand: Demand): boolean {
  if (demand.repeats === known.id || isSameDemand(known, demand)) return true;
  // A line may have been reworded since. Within one round, the same title on another line is another defect.
  if (demand.quote !== null || demand.file !== known.file) return false;
  return comparable(known.title) === comparable(demand.title);
}

/** Those that a reviewer is reminded of, so that it does not list them again. */
export const minorDefectsKnownTo = (speaker: Speaker): MinorDefect[] =>
  speaker.review.minorDefects.filter(
    (defect) => defect.status !== "fixed" && isInOwnPart(speaker, defect),
  );

export function recordMinorDefects(speaker: Speaker, reviewer: string, reading: Reading): void {
  const { review, attempt, conversation } = speaker;
  for (const { id, ruling } of reading.rulings) {
    const known = review.minorDefects.find((each) => each.id === id);
    if (known && ruling === "resolved") known.status = "fixed";
    if (known && ruling === "withdrawn") known.status = "declined";
  }
  for (const demand of reading.minor_defects) {
    const known = review.minorDefects.find((each) => isRepeatOf(each, demand));
    if (known?.status === "fixed") known.status = "open";
    if (known) continue;
    const { repeats: _repeats, severity: _severity, ...stated } = demand;
    review.minorDefects.push({
      ...stated,
      id: `M${review.minorDefects.length + 1}`,
      status: "open",
      reviewer,
      round: attempt.round,
      part: conversation.part,
    });
  }
}

/** The answer without its rulings on minor defects, which must not pass for objections. */
export function withoutMinorRulings({ review }: Speaker, reading: Reading): Reading {
  const ids = new Set(review.minorDefects.map(({ id }) => id));
  return { ...reading, rulings: reading.rulings.filter(({ id }) => !ids.has(id)) };
}
