// Whether past reviews cover a change to one file. Neither their order nor their times matter.

import { MODE } from "../subject/disk.ts";
import { sha256 } from "../text/hash.ts";
import type { Objection } from "./objections.ts";
import type { PastReviews } from "./past-reviews.ts";
import { ABSENT, ANYTHING, type FileVersion, versionOf } from "./versions.ts";

export const UNCOVERED = {
  unseen: "not reviewed",
  edited: "changed since it was approved",
  laterPart: "only a later part of its change was approved",
} as const;

const EMPTY_FILES = [MODE.file, MODE.executable].map((mode) =>
  versionOf({ mode, hash: sha256("") }),
);

export const createsEmptyFile = (before: string, after: string): boolean =>
  before === ABSENT && EMPTY_FILES.includes(after);

/** Follows approved steps back from the file's version. None may end on a disputed version. */
async function isApprovedSince(
  past: PastReviews,
  file: FileVersion,
  before: string,
): Promise<boolean> {
  const isStart = (version: string): boolean =>
    version === before || version === ANYTHING || createsEmptyFile(before, version);
  const reached = new Set([file.version]);
  // A set's iterator also visits what is added on the way.
  for (const version of reached) {
    const stepEnd = { ...file, version };
    const objections = await past.objectionsTo(stepEnd);
    if (objections.length > 0) continue;
    for await (const { approvedFrom } of past.eachRecordOf(stepEnd)) {
      if ([...approvedFrom].some(isStart)) return true;
      for (const earlier of approvedFrom) reached.add(earlier);
    }
  }
  return false;
}

function describeObjection({ threadId, finding }: Objection): string {
  const says = finding.status === "open" ? "is open" : "was raised against this version";
  return `${finding.id} ${says} in review ${threadId}`;
}

/** Null where the change from the version `before` to `file` is covered. */
export async function whyUncovered(
  past: PastReviews,
  file: FileVersion,
  before: string,
): Promise<string | null> {
  const [objection] = await past.objectionsTo(file);
  if (objection) return describeObjection(objection);
  if (await isApprovedSince(past, file, before)) return null;
  const records = await past.allRecordsOf(file);
  const pending = records.find(({ isPending }) => isPending);
  if (pending) return `review ${pending.threadId} is not finished`;
  if (records.some(({ approvedFrom }) => approvedFrom.size > 0)) return UNCOVERED.laterPart;
  return past.hasApprovedAnyVersionOf(file) ? UNCOVERED.edited : UNCOVERED.unseen;
}
