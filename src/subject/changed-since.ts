// Which files of a snapshot were edited while the reviewer worked.

import { join } from "node:path";
import { LARGEST_FILE } from "./changes/sides.ts";
import { contentHash, diskMode, MODE, readDisk } from "./disk.ts";
import { ownEntries } from "./git/merge/own-entries.ts";
import { openRepository } from "./git/repository.ts";
import type { Snapshot, SnapshotFile, Source } from "./snapshot.ts";

/** The files that are no longer as the snapshot has them. In doubt, all of them. */
export async function changedSince({ source, files }: Snapshot): Promise<string[]> {
  if (!source || source.tip !== null) return [];
  const changed = await changedFiles(source, files).catch(() => files);
  return changed.map(({ path }) => path);
}

async function changedFiles(source: Source, files: SnapshotFile[]): Promise<SnapshotFile[]> {
  const { root, base } = source.origin;
  if (source.target.scope !== "staged") return files.filter((file) => differsOnDisk(root, file));

  const range = { base, tip: null, merged: source.merged };
  const entries = await ownEntries(await openRepository(root), "staged", range);
  const staged = new Map(entries.map((entry) => [entry.path, entry]));
  return files.filter(({ path, after }) => {
    const now = staged.get(path);
    return !now || now.after?.oid !== after?.oid || now.after?.mode !== after?.mode;
  });
}

function differsOnDisk(root: string, file: SnapshotFile): boolean {
  const { path, renamed_from, after, disk_mode } = file;
  if (diskMode(join(root, path)) !== disk_mode) return true;
  const isOldNameBack = renamed_from !== null && diskMode(join(root, renamed_from)) === disk_mode;
  if (isOldNameBack) return true;
  if (!after || after.mode === MODE.submodule || disk_mode === null) return false;
  const onDisk = readDisk(join(root, path), LARGEST_FILE);
  return !onDisk?.whole || contentHash(onDisk.bytes) !== after.hash;
}
