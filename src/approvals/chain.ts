// Whether past reviews cover a change to one file. Neither their order nor their times matter.

import { MODE } from "../subject/disk.ts";
import { sha256 } from "../text/hash.ts";
import type { Approval } from "./approval.ts";
import type { Objection } from "./objections.ts";
import { type IsInBase, type OldFile, oldFileIn } from "./old-file.ts";
import type { PastReviews } from "./past-reviews.ts";
import { ABSENT, ANYTHING, type FileVersion, versionId, versionOf } from "./versions.ts";

export const UNCOVERED = {
  unseen: "not reviewed",
  edited: "changed since it was approved",
  moved: "moved since it was approved",
  laterPart: "only a later part of its change was approved",
} as const;

/** A version from which a change is approved, with the approval of each step on the way. */
export interface Start {
  version: string;
  approvals: Approval[];
  /** Where the way leads through a rename: the file in the base whose text no review showed. */
  oldFile: OldFile | null;
}

export interface History {
  past: PastReviews;
  isInBase: IsInBase;
  /** The `versionId` of each old file that is being followed. A file can be renamed back. */
  following?: readonly string[];
}

const EMPTY_FILES = [MODE.file, MODE.executable].map((mode) =>
  versionOf({ mode, hash: sha256("") }),
);

export const createsEmptyFile = (before: string, after: string): boolean =>
  before === ABSENT && EMPTY_FILES.includes(after);

const isStartOf = (before: string, version: string): boolean =>
  version === before || version === ANYTHING || createsEmptyFile(before, version);

/** A renamed file counts as created once its old text is traced to the base or to a review. */
async function traceOldFile(history: History, file: FileVersion): Promise<Start | null> {
  const { isInBase, following = [] } = history;
  const { path } = file;
  if (await isInBase(file)) {
    return { version: ABSENT, approvals: [], oldFile: { path, version: file.version } };
  }
  if (following.includes(versionId(file))) return null;
  const further = { ...history, following: [...following, versionId(file)] };
  for await (const start of eachStartOf(further, file)) {
    const { version } = start;
    if (isStartOf(ABSENT, version)) return { ...start, version: ABSENT };
    const oldFile = { path, version };
    if (await isInBase(oldFile)) return { ...start, version: ABSENT, oldFile };
  }
  return null;
}

/** Where a step of `file` starts. Null for a rename of a file that nothing accounts for. */
async function startOfStep(
  history: History,
  { repository }: FileVersion,
  from: string,
): Promise<Start | null> {
  const oldFile = oldFileIn(from);
  if (oldFile) return traceOldFile(history, { repository, ...oldFile });
  return { version: from, approvals: [], oldFile: null };
}

/** Follows approved steps back from the file's version. None may end on a disputed version. */
export async function* eachStartOf(history: History, file: FileVersion): AsyncGenerator<Start> {
  const { past } = history;
  const end: Start = { version: file.version, approvals: [], oldFile: null };
  const reached = new Map([[end.version, end]]);
  // A map's iterator also visits what is added on the way.
  for (const later of reached.values()) {
    const stepEnd = { ...file, version: later.version };
    const objections = await past.objectionsTo(stepEnd);
    if (objections.length > 0) continue;
    for await (const { approvedFrom } of past.eachStepTo(stepEnd)) {
      for (const [from, approval] of approvedFrom) {
        const earlier = await startOfStep(history, file, from);
        if (!earlier || reached.has(earlier.version)) continue;
        const approvals = [...earlier.approvals, approval, ...later.approvals];
        const start = { ...earlier, approvals, oldFile: later.oldFile ?? earlier.oldFile };
        reached.set(start.version, start);
        yield start;
      }
    }
  }
}

/** Null where the change from the version `before` to `file` is not approved. */
export async function approvalsSince(
  history: History,
  file: FileVersion,
  before: string,
): Promise<Start | null> {
  for await (const start of eachStartOf(history, file)) {
    if (isStartOf(before, start.version)) return start;
  }
  return null;
}

export function describeObjection({ threadId, finding }: Objection): string {
  const says = finding.status === "open" ? "is open" : "was raised against this version";
  return `${finding.id} ${says} in review ${threadId}`;
}

/** For a version whose change is not approved. */
export async function whyUncovered(past: PastReviews, file: FileVersion): Promise<string> {
  const [objection] = await past.objectionsTo(file);
  if (objection) return describeObjection(objection);
  const records = await past.allRecordsOf(file);
  const pending = records.find(({ isPending }) => isPending);
  if (pending) return `review ${pending.threadId} is not finished`;
  for await (const { approvedFrom } of past.eachStepTo(file)) {
    if (approvedFrom.size > 0) return UNCOVERED.laterPart;
  }
  return past.hasApprovedAnyVersionOf(file) ? UNCOVERED.edited : UNCOVERED.unseen;
}
