// What identifies a subject. Stored approvals are found by these hashes, so what goes into them must stay as it is.

import { sha256 } from "../text/hash.ts";
import { isLockSummary } from "./bulk/form.ts";
import type { Snapshot } from "./snapshot.ts";

export function subjectHash({ content, files, omitted }: Snapshot): string {
  const versions = files.map(({ path, renamed_from, before, after }) => [
    [path, renamed_from],
    [before?.mode, before?.hash],
    [after?.mode, after?.hash],
  ]);
  return sha256(JSON.stringify([content?.hash, versions, omitted.map(({ file }) => file)]));
}

/** The hash that the first release, which omitted every lock file, gave the same subject. */
export function hashWithLocksOmitted(snapshot: Snapshot): string {
  const locks = snapshot.files
    .filter(isLockSummary)
    .map(({ path }) => ({ file: path, reason: "" }));
  return subjectHash({
    ...snapshot,
    files: snapshot.files.filter((file) => !isLockSummary(file)),
    omitted: [...snapshot.omitted, ...locks].sort((one, other) => (one.file < other.file ? -1 : 1)),
  });
}

/** The lock files' versions, which `hashWithLocksOmitted` leaves out. */
export const lockVersions = ({ files }: Snapshot): unknown[] =>
  files
    .filter(isLockSummary)
    .map(({ path, before, after }) => [path, before?.mode, before?.hash, after?.mode, after?.hash]);

export const rulesHash = ({ rules }: Snapshot): string =>
  sha256(JSON.stringify(rules.map(({ path, hash }) => [path, hash])));
