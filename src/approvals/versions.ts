// What approvals and findings attach to: one version of one file.

import { join } from "node:path";
import type { Snapshot } from "../subject/snapshot.ts";

/** The version of a file that does not exist. */
export const ABSENT = "absent";
/** Where a review of whole files starts from. */
export const ANYTHING = "anything";

export const versionOf = (side: { mode: string; hash: string } | null): string =>
  side ? `${side.mode}:${side.hash}` : ABSENT;

/** The version without its mode. */
export const textHashOf = (version: string): string => version.slice(version.indexOf(":") + 1);

export interface FileVersion {
  /** Null outside git, where `path` is absolute, and for pasted text, where it is empty. */
  repository: string | null;
  path: string;
  version: string;
}

export const versionId = ({ repository, path, version }: FileVersion): string =>
  JSON.stringify([repository, path, version]);

export const pastedVersion = (hash: string): FileVersion => ({
  repository: null,
  path: "",
  version: hash,
});

export interface VersionPair {
  path: string;
  before: string;
  after: string;
  /** In the addition that is one half of a rename: the file that the reviewer compared it with. */
  oldFile?: { path: string; version: string };
}

/** Each path's two versions. A rename is a deletion and an addition. */
export function versionPairsIn({ files, source }: Snapshot): VersionPair[] {
  return files.flatMap((file) => {
    const { path } = file;
    const before = versionOf(file.before);
    const after = versionOf(file.after);
    if (source?.target.scope === "files") return { path, before: ANYTHING, after };
    if (file.renamed_from === null) return { path, before, after };
    return [
      { path: file.renamed_from, before, after: ABSENT },
      { path, before: ABSENT, after, oldFile: { path: file.renamed_from, version: before } },
    ];
  });
}

export interface ShownVersion extends FileVersion {
  /** What a finding calls the file. Null for pasted text. */
  name: string | null;
}

/** The versions that a snapshot puts before the reviewer. */
export function versionsShownIn(snapshot: Snapshot): ShownVersion[] {
  const { root = "", repository = null } = snapshot.source?.origin ?? {};
  const shown: ShownVersion[] = versionPairsIn(snapshot).map(({ path, after }) => ({
    repository,
    path: repository === null ? join(root, path) : path,
    version: after,
    name: path,
  }));
  if (snapshot.content) shown.push({ ...pastedVersion(snapshot.content.hash), name: null });
  return shown;
}
