import { join } from "node:path";
import { LARGEST_FILE } from "./changes/sides.ts";
import { contentHash, diskMode, MODE, readDisk } from "./disk.ts";
import { listEntries } from "./git/entries.ts";
import { openRepository } from "./git/repository.ts";
import type { Snapshot, SnapshotFile, Source } from "./snapshot.ts";

/** The snapshot's files that are no longer as it has them. Where that cannot be told, all of them. */
export async function changedSince({ source, files }: Snapshot): Promise<string[]> {
  if (!source || source.tip !== null) return [];
  try {
    const differs =
      source.target.scope === "staged" ? await differsInIndex(source) : differsOnDisk(source);
    return files.filter(differs).map(({ path }) => path);
  } catch {
    return files.map(({ path }) => path);
  }
}

const differsOnDisk =
  ({ origin }: Source) =>
  ({ path, renamed_from, after, disk_mode }: SnapshotFile): boolean => {
    if (diskMode(join(origin.root, path)) !== disk_mode) return true;
    if (renamed_from !== null && diskMode(join(origin.root, renamed_from)) === disk_mode) {
      return true;
    }
    if (!after || after.mode === MODE.submodule || disk_mode === null) return false;
    const file = readDisk(join(origin.root, path), LARGEST_FILE);
    return !file?.whole || contentHash(file.bytes) !== after.hash;
  };

async function differsInIndex({ origin }: Source): Promise<(file: SnapshotFile) => boolean> {
  const entries = await listEntries(await openRepository(origin.root), "staged", {
    base: origin.base,
    tip: null,
  });
  const staged = new Map(entries.map((entry) => [entry.path, entry]));
  return ({ path, after }) => {
    const now = staged.get(path);
    return !now || now.after?.oid !== after?.oid || now.after?.mode !== after?.mode;
  };
}
