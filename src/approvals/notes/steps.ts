// From what `clonst check` would call covered to the steps that a note holds.

import type { Collected } from "../../subject/changes/collect.ts";
import type { Change } from "../../subject/changes/sides.ts";
import { joinApprovals } from "../approval.ts";
import { type OldFile, renameFrom } from "../old-file.ts";
import type { PastReviews } from "../past-reviews.ts";
import { judgeChanges } from "../verdicts.ts";
import { ABSENT, versionOf } from "../versions.ts";
import { lineOf, type NotedStep } from "./format.ts";

export interface Judged {
  steps: NotedStep[];
  /** A renamed file is named once, by its new name. */
  covered: string[];
  uncovered: string[];
}

export const stepId = ({ path, from, to }: NotedStep): string => JSON.stringify([path, from, to]);

/** A file that owes its text to an old one must not be noted as if a reviewer had read it whole. */
function stepsOf(
  change: Change,
  oldFile: OldFile | null,
): Pick<NotedStep, "path" | "from" | "to">[] {
  const { path, renamedFrom } = change;
  const from = versionOf(change.before);
  const to = versionOf(change.after);
  if (renamedFrom === null && oldFile === null) return [{ path, from, to }];
  const left = { path: renamedFrom ?? path, version: from };
  const addition = { path, from: renameFrom(oldFile ?? left), to };
  return from === ABSENT ? [addition] : [addition, { path: left.path, from, to: ABSENT }];
}

/** A change becomes one step, however many reviews and rebases it took to cover it. */
export async function stepsToNote(collected: Collected, past: PastReviews): Promise<Judged> {
  const { base } = collected.source.origin;
  const judged: Judged = { steps: [], covered: [], uncovered: [] };
  for (const [change, verdict] of await judgeChanges(collected, past)) {
    if (verdict.kind === "uncovered") judged.uncovered.push(change.path);
    if (verdict.kind !== "covered") continue;
    const approval = joinApprovals(verdict.approvals);
    const steps = stepsOf(change, verdict.oldFile).map((step) => ({ ...step, base, approval }));
    if (steps.some((step) => lineOf(step) === null)) {
      judged.uncovered.push(change.path);
      continue;
    }
    judged.steps.push(...steps);
    judged.covered.push(change.path);
  }
  return judged;
}
