// What the user changed. During a merge, that is what differs from git's own result.

import type { Target } from "../../../api/subject.ts";
import { type Entry, listEntries, type StoredFile } from "../entries.ts";
import type { Range } from "../range.ts";
import type { Repository } from "../repository.ts";
import { withoutTouched } from "../touched.ts";
import { automaticMerge, type MergedPath } from "./automatic.ts";
import { type Incoming, incomingByMerge, incomingByPick } from "./incoming.ts";
import { isSameFile } from "./merge-file.ts";

export async function ownEntries(
  repository: Repository,
  scope: Target["scope"],
  range: Range,
): Promise<Entry[]> {
  const [entries, incoming] = await Promise.all([
    listEntries(repository, scope, range).then((listed) => withoutTouched(repository, listed)),
    incomingWork(repository, scope, range),
  ]);
  if (range.base === null || incoming.length === 0) return entries;

  const merged = await automaticMerge(repository, range.base, incoming);
  const untouchedByMerge = entries.filter(({ path, unmerged }) => unmerged || !merged.has(path));
  return [...untouchedByMerge, ...(await departuresFrom(repository, merged, entries))];
}

/** Under the other scopes, the base already holds whatever is not to be reviewed. */
async function incomingWork(
  repository: Repository,
  scope: Target["scope"],
  { base, merged }: Range,
): Promise<Incoming[]> {
  if (base === null || (scope !== "uncommitted" && scope !== "staged")) return [];
  if (merged) return incomingByMerge(repository, base, merged);
  return incomingByPick(repository);
}

/** The merged paths whose file is not as git left it, or on which the user settled a conflict. */
async function departuresFrom(
  repository: Repository,
  merged: ReadonlyMap<string, MergedPath>,
  entries: readonly Entry[],
): Promise<Entry[]> {
  const entryAt = new Map(entries.map((entry) => [entry.path, entry]));
  const fromOurs: Entry[] = [];
  for (const [path, { start, ours }] of merged) {
    const entry = entryAt.get(path);
    // A path with no entry is as before the merge, so the user may have dropped the incoming work.
    if (!entry?.unmerged) fromOurs.push({ path, before: ours, after: entry ? entry.after : start });
  }
  const departures = await thoseThatDiffer(repository, fromOurs);

  // Keeping our side of a conflict is a decision too. It is shown as what it does to theirs.
  const departed = new Set(departures);
  const fromTheirs: Entry[] = [];
  for (const entry of fromOurs) {
    const { ours = null, theirs = null } = merged.get(entry.path) ?? {};
    if (departed.has(entry) || isSameFile(ours, theirs)) continue;
    fromTheirs.push({ ...entry, before: theirs });
  }
  return [...departures, ...fromTheirs];
}

function thoseThatDiffer(repository: Repository, entries: readonly Entry[]): Promise<Entry[]> {
  const mayDiffer = entries.filter(({ before, after }) => !isKnownToBe(before, after));
  return withoutTouched(repository, mayDiffer);
}

const isKnownToBe = (expected: StoredFile | null, found: Entry["after"]): boolean =>
  expected?.oid === found?.oid && expected?.mode === found?.mode;
