// From what `clonst check` would call covered to the steps that a note holds.

import type { Collected } from "../../subject/changes/collect.ts";
import { joinApprovals } from "../approval.ts";
import type { PastReviews } from "../past-reviews.ts";
import { halvesOf, judgeChanges } from "../verdicts.ts";
import { versionOf } from "../versions.ts";
import { lineOf, type NotedStep } from "./format.ts";

export interface Judged {
  steps: NotedStep[];
  /** A renamed file is named once, by its new name. */
  covered: string[];
  uncovered: string[];
}

export const stepId = ({ path, from, to }: NotedStep): string => JSON.stringify([path, from, to]);

/** A change becomes one step, however many reviews and rebases it took to cover it. */
export async function stepsToNote(collected: Collected, past: PastReviews): Promise<Judged> {
  const { base } = collected.source.origin;
  const judged: Judged = { steps: [], covered: [], uncovered: [] };
  for (const [change, verdict] of await judgeChanges(collected, past)) {
    if (verdict.kind === "uncovered") judged.uncovered.push(change.path);
    if (verdict.kind !== "covered") continue;
    const approval = joinApprovals(verdict.approvals);
    const steps = halvesOf(change).map(({ path, before, after }) => ({
      path,
      from: versionOf(before),
      to: versionOf(after),
      base,
      approval,
    }));
    if (steps.some((step) => lineOf(step) === null)) {
      judged.uncovered.push(change.path);
      continue;
    }
    judged.steps.push(...steps);
    judged.covered.push(change.path);
  }
  return judged;
}
