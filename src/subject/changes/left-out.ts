// Which entries of a target are left out before they are read, and why.

import type { Omission } from "../../api/subject.ts";
import { SHARED_FILE } from "../../settings/shared/schema.ts";
import { targetExcludes, unmatchedPatterns } from "../bulk/exclusions.ts";
import { generatedPaths } from "../bulk/generated.ts";
import { MODE } from "../disk.ts";
import { encryptedPaths } from "../git/attributes.ts";
import type { Entry } from "../git/entries.ts";
import { type Omits, omittedByName, REASON } from "../omissions.ts";
import { pathWithin } from "../paths.ts";
import type { CollectRequest, Listing } from "./listing.ts";

interface Sorted {
  wanted: Entry[];
  omitted: Omission[];
  /** The omitted lock files that a summary may stand for. */
  locks: Entry[];
  warnings: string[];
}

/** A submodule is matched as a folder. */
function nameToMatch({ path, before, after }: Entry): string {
  const isSubmodule = [before, after].every((side) => !side || side.mode === MODE.submodule);
  return isSubmodule ? `${path}/` : path;
}

export async function sortEntries(
  { selected, repository, source }: Listing,
  forbidden: Omits,
  { config, target, shownBefore }: CollectRequest,
): Promise<Sorted> {
  const byName = omittedByName(forbidden, config);
  const patterns = target.exclude ?? [];
  const folder = pathWithin(source.origin.root, source.folder) ?? "";
  const isExcluded = targetExcludes(patterns, folder);
  const newPaths = selected.map(({ path }) => path).filter((path) => !shownBefore?.has(path));
  const [encrypted, generated] = await Promise.all([
    encryptedPaths(repository, selected),
    generatedPaths(repository, source.origin.pull?.base_tip ?? source.origin.base, newPaths),
  ]);

  function reasonFor(entry: Entry): string | null {
    if (entry.unmerged) return REASON.unmerged;
    if (encrypted.has(entry.path)) return REASON.encrypted;
    const reason = byName(nameToMatch(entry));
    if (reason !== null && reason !== REASON.lock) return reason;
    if (isExcluded(nameToMatch(entry))) return REASON.excludedByTarget;
    if (entry.path === SHARED_FILE) return null;
    // Lock files are often marked as generated, and their summary is wanted all the same.
    return reason ?? (generated.has(entry.path) ? REASON.generated : null);
  }

  const warnings = unmatchedPatterns(patterns, folder, selected.map(nameToMatch)).map(
    (pattern) =>
      `The pattern to exclude, ${JSON.stringify(pattern)}, matches no file of the subject.`,
  );
  const sorted: Sorted = { wanted: [], omitted: [], locks: [], warnings };
  for (const entry of selected) {
    const reason = reasonFor(entry);
    if (reason === null) sorted.wanted.push(entry);
    else sorted.omitted.push({ file: entry.path, reason });
    // A review of whole files has no change to summarise.
    if (reason === REASON.lock && target.scope !== "files") sorted.locks.push(entry);
  }
  return sorted;
}
