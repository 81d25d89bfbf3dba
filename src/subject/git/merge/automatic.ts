// What git would have made of a merge with no help. `git merge-tree` could say so, but it writes
// objects, runs merge drivers, and is missing from older releases.

import { git } from "../command.ts";
import { emptyTree, parseRaw, type RawRow, type StoredFile } from "../entries.ts";
import type { Repository } from "../repository.ts";
import type { Incoming } from "./incoming.ts";
import { mergeFile, type Outcome } from "./merge-file.ts";

/** A path that the incoming work touches. */
export interface MergedPath extends Outcome {
  /** The file before the merge. */
  start: StoredFile | null;
}

async function changesBetween(
  repository: Repository,
  from: string | null,
  to: string,
): Promise<RawRow[]> {
  const options = ["-r", "--raw", "-z", "-M", "--no-abbrev", "--ignore-submodules=none"];
  const base = from ?? emptyTree(repository);
  return parseRaw(await git(repository, ["diff-tree", ...options, base, to, "--"]));
}

const afterOf = ({ after }: RawRow): StoredFile | null =>
  after?.oid ? { mode: after.mode, oid: after.oid } : null;

export async function automaticMerge(
  repository: Repository,
  start: string,
  incoming: readonly Incoming[],
): Promise<Map<string, MergedPath>> {
  const merged = new Map<string, MergedPath>();
  for (const { base, tip } of incoming) {
    const [ourChanges, theirChanges] = await Promise.all([
      changesBetween(repository, base, start),
      changesBetween(repository, base, tip),
    ]);
    const oursByOldPath = new Map(ourChanges.map((row) => [row.oldPath, row]));
    const oursByPath = new Map(ourChanges.map((row) => [row.path, row]));
    for (const theirs of theirChanges) {
      const ours = oursByOldPath.get(theirs.oldPath);
      await mergePath(repository, merged, {
        ours,
        theirs,
        atTheirPath: oursByPath.get(theirs.path),
      });
    }
  }
  return merged;
}

/** Follows a rename on either side, so that the other side's edit lands in the renamed file. */
async function mergePath(
  repository: Repository,
  merged: Map<string, MergedPath>,
  rows: { ours: RawRow | undefined; theirs: RawRow; atTheirPath: RawRow | undefined },
): Promise<void> {
  const { theirs, atTheirPath } = rows;
  const ours = rows.ours ?? (theirs.before ? undefined : atTheirPath);
  const ourPath = ours?.path ?? theirs.oldPath;
  const ourFile = ours ? afterOf(ours) : theirs.before;
  const earlier = merged.get(ourPath);
  const outcome = await mergeFile(repository, {
    base: theirs.before,
    ours: earlier ? earlier.ours : ourFile,
    theirs: afterOf(theirs),
  });

  const path = theirs.path === theirs.oldPath ? ourPath : theirs.path;
  if (path === ourPath) {
    merged.set(path, { start: ourFile, ...outcome });
    return;
  }
  merged.set(ourPath, { start: ourFile, ours: null, theirs: null });
  merged.set(path, { start: atTheirPath ? afterOf(atTheirPath) : null, ...outcome });
}
