// Whether past reviews cover a change to one file. Neither their order nor their times matter.

import { MODE } from "../subject/disk.ts";
import { sha256 } from "../text/hash.ts";
import type { Approval } from "./approval.ts";
import type { Objection } from "./objections.ts";
import type { PastReviews } from "./past-reviews.ts";
import { ABSENT, ANYTHING, type FileVersion, versionOf } from "./versions.ts";

export const UNCOVERED = {
  unseen: "not reviewed",
  edited: "changed since it was approved",
  moved: "moved since it was approved",
  laterPart: "only a later part of its change was approved",
} as const;

/** A version from which a change is approved, with the approval of each step on the way. */
interface Start {
  version: string;
  approvals: Approval[];
}

const EMPTY_FILES = [MODE.file, MODE.executable].map((mode) =>
  versionOf({ mode, hash: sha256("") }),
);

export const createsEmptyFile = (before: string, after: string): boolean =>
  before === ABSENT && EMPTY_FILES.includes(after);

/** Follows approved steps back from the file's version. None may end on a disputed version. */
export async function* eachStartOf(past: PastReviews, file: FileVersion): AsyncGenerator<Start> {
  const reached = new Map<string, Approval[]>([[file.version, []]]);
  // A map's iterator also visits what is added on the way.
  for (const [version, laterApprovals] of reached) {
    const stepEnd = { ...file, version };
    const objections = await past.objectionsTo(stepEnd);
    if (objections.length > 0) continue;
    for await (const { approvedFrom } of past.eachStepTo(stepEnd)) {
      for (const [earlier, approval] of approvedFrom) {
        if (reached.has(earlier)) continue;
        const approvals = [approval, ...laterApprovals];
        reached.set(earlier, approvals);
        yield { version: earlier, approvals };
      }
    }
  }
}

/** Null where the change from the version `before` to `file` is not approved. */
export async function approvalsSince(
  past: PastReviews,
  file: FileVersion,
  before: string,
): Promise<Approval[] | null> {
  for await (const { version, approvals } of eachStartOf(past, file)) {
    const isStart = version === before || version === ANYTHING || createsEmptyFile(before, version);
    if (isStart) return approvals;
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
