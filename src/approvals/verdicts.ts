// Whether each changed file is covered, and by what. A renamed file counts as one.

import type { Collected } from "../subject/changes/collect.ts";
import { pairRenames } from "../subject/changes/renames.ts";
import type { Change } from "../subject/changes/sides.ts";
import { filesThatAgentsLoad } from "../subject/kinds/imported.ts";
import { changeHoldsNoLogic } from "../subject/logic.ts";
import type { Approval } from "./approval.ts";
import {
  approvalsSince,
  createsEmptyFile,
  describeObjection,
  type History,
  UNCOVERED,
  whyUncovered,
} from "./chain.ts";
import { baseOf, type OldFile } from "./old-file.ts";
import type { PastReviews } from "./past-reviews.ts";
import { ABSENT, versionOf } from "./versions.ts";

export type Verdict =
  | { kind: "exempt" | "uncovered"; reason: string }
  | { kind: "covered"; approvals: Approval[]; isRebased: boolean; oldFile: OldFile | null };

interface Evidence extends History {
  repository: string | null;
  loadedByAgents: ReadonlySet<string>;
}

/** Approvals attach to paths, so a rename needs one for its deletion and one for its addition. */
export function halvesOf(change: Change): Change[] {
  const { path, renamedFrom, before, after } = change;
  if (renamedFrom === null) return [change];
  return [
    { path, renamedFrom: null, before: null, after },
    { path: renamedFrom, renamedFrom: null, before, after: null },
  ];
}

function whyExempt(change: Change, { loadedByAgents }: Evidence): string | null {
  const before = versionOf(change.before);
  const after = versionOf(change.after);
  const noLogic = changeHoldsNoLogic(change);
  if (noLogic !== null && !loadedByAgents.has(change.path)) return noLogic;
  if (before === after) return "only line ends changed";
  return createsEmptyFile(before, after) ? "new and empty" : null;
}

async function judgePath(change: Change, evidence: Evidence): Promise<Verdict> {
  const { past, repository } = evidence;
  const file = { repository, path: change.path, version: versionOf(change.after) };
  const exemption = whyExempt(change, evidence);
  if (exemption !== null) {
    // A document needs no review, but where it had one, a finding on it counts.
    const objections = await past.objectionsTo(file);
    const objection = objections.find(({ finding }) => finding.file === change.path);
    if (objection) return { kind: "uncovered", reason: describeObjection(objection) };
    return { kind: "exempt", reason: exemption };
  }
  const start = await approvalsSince(evidence, file, versionOf(change.before));
  if (start) {
    const { approvals, oldFile } = start;
    return { kind: "covered", approvals, isRebased: false, oldFile };
  }
  return { kind: "uncovered", reason: await whyUncovered(past, file) };
}

async function isApprovedUnderOldName(change: Change, evidence: Evidence): Promise<boolean> {
  if (change.renamedFrom === null) return false;
  const unmoved = { ...change, path: change.renamedFrom, renamedFrom: null };
  return (await judgePath(unmoved, evidence)).kind === "covered";
}

async function judgeFile(change: Change, evidence: Evidence): Promise<Verdict> {
  const verdicts = await Promise.all(halvesOf(change).map((half) => judgePath(half, evidence)));
  const failed = verdicts.find((verdict) => verdict.kind === "uncovered");
  if (failed?.kind === "uncovered") {
    const isMoved =
      failed.reason === UNCOVERED.unseen && (await isApprovedUnderOldName(change, evidence));
    return isMoved ? { kind: "uncovered", reason: UNCOVERED.moved } : failed;
  }
  const [first] = verdicts;
  const approvals = verdicts.flatMap((each) => (each.kind === "covered" ? each.approvals : []));
  if (first && approvals.length === 0) return first;
  const oldFile = first?.kind === "covered" ? first.oldFile : null;
  return { kind: "covered", approvals, isRebased: false, oldFile };
}

/** A new or a deleted file has no line in common with the base, so no rebase can alter it. */
const mayBeRebased = ({ before, after }: Change): boolean =>
  ![before, after].map(versionOf).includes(ABSENT);

export async function judgeChanges(
  collected: Collected,
  past: PastReviews,
): Promise<Map<Change, Verdict>> {
  const { root, repository, base } = collected.source.origin;
  const loadedByAgents = filesThatAgentsLoad(root);
  const evidence = { past, repository, isInBase: baseOf(collected), loadedByAgents };
  const verdicts = new Map<Change, Verdict>();
  for (const change of pairRenames(collected.changes)) {
    verdicts.set(change, await judgeFile(change, evidence));
  }

  const candidates = [...verdicts.keys()]
    .filter((change) => verdicts.get(change)?.kind === "uncovered")
    .filter(mayBeRebased);
  if (candidates.length === 0 || repository === null) return verdicts;
  if (past.basesIn(repository).every((commit) => commit === base)) return verdicts;
  // Most checks never get this far, so the code that merges texts is loaded on demand.
  const { judgeAsRebased } = await import("./rebased/judge.ts");
  for (const [change, verdict] of await judgeAsRebased(candidates, collected, past)) {
    verdicts.set(change, verdict);
  }
  return verdicts;
}
