import { isUnder } from "../paths.ts";
import { hasSameTarget, type Snapshot, type SnapshotFile } from "../snapshot.ts";

/** Whether a file of `earlier` is missing from `later` because it is as in the base again. */
export function isUndone({ path }: SnapshotFile, earlier: Snapshot, later: Snapshot): boolean {
  if (later.files.some((file) => file.path === path || file.renamed_from === path)) return false;
  if (later.omitted.some(({ file }) => isUnder(file, path))) return false;
  return hasSameTarget(earlier, later) && earlier.source?.origin.base === later.source?.origin.base;
}
