// The review of a rename shows only what differs from the old file.
// So it approves the new file only where the base holds the old one, or reviews account for it.

import type { Collected } from "../subject/changes/collect.ts";
import { versionOf } from "./versions.ts";

export interface OldFile {
  path: string;
  version: string;
}

/** Whether the base of the change that is being judged holds this version of this file. */
export type IsInBase = (file: OldFile) => Promise<boolean>;

/** What a step starts from, in place of a version, where it is a rename. */
export const renameFrom = ({ path, version }: OldFile): string => `renamed ${version} ${path}`;

/** Null where the step starts from a version of its own file. */
export function oldFileIn(from: string): OldFile | null {
  const [, version, path] = /^renamed (\S+) (.+)$/s.exec(from) ?? [];
  return version && path ? { path, version } : null;
}

export function baseOf({ changes, reader, source }: Collected): IsInBase {
  return async ({ path, version }) => {
    const change = changes.find((each) => (each.renamedFrom ?? each.path) === path);
    if (change) return versionOf(change.before) === version;
    // The old file is no part of the change where the check was narrowed to the new one.
    const commit = source.origin.base;
    if (!reader.repository || commit === null) return false;
    const { readTexts } = await import("./rebased/earlier-texts.ts");
    const [text] = (await readTexts(reader.repository, [{ commit, path }])).values();
    return text !== undefined && version.endsWith(`:${text.hash}`);
  };
}
