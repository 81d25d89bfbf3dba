// A finding follows its work as an approval does: the same text through a move or a change of
// mode, and the same change onto another base.

import { join } from "node:path";
import { endsInWorkingTree } from "../api/subject.ts";
import type { Config } from "../settings/schema.ts";
import { collect } from "../subject/changes/collect.ts";
import { diskMode } from "../subject/disk.ts";
import type { Snapshot, SnapshotFile, Source } from "../subject/snapshot.ts";
import { sha256 } from "../text/hash.ts";
import { type Objection, objectionId } from "./objections.ts";
import type { PastReviews } from "./past-reviews.ts";
import { versionOf } from "./versions.ts";

const EMPTY_TEXT = sha256("");

/** Git knows no rename of a new file. Where the disk is reviewed, the old path's absence tells. */
function wasMovedFrom(oldPath: string, file: SnapshotFile, { target, origin }: Source): boolean {
  if (file.after?.hash === EMPTY_TEXT) return false;
  if (file.renamed_from === oldPath) return true;
  if (!endsInWorkingTree(target) || file.before !== null) return false;
  return diskMode(join(origin.root, oldPath)) === null;
}

async function objectionsToTwins(
  file: SnapshotFile,
  source: Source,
  past: PastReviews,
): Promise<Objection[]> {
  const { path } = file;
  const version = { repository: source.origin.repository, path, version: versionOf(file.after) };
  const twins = await past.disputedTwinsOf(version);
  // A ruling or a waiver counts under whichever name and mode the text had then.
  const standing = new Set((await past.objectionsTo(version, ...twins)).map(objectionId));
  const found: Objection[] = [];
  for (const twin of twins) {
    for (const objection of await past.objectionsTo(twin)) {
      const { finding } = objection;
      if (finding.status !== "open" || !standing.has(objectionId(objection))) continue;
      if (twin.path === path) {
        found.push(objection);
      } else if (finding.file === twin.path && wasMovedFrom(twin.path, file, source)) {
        found.push({ ...objection, finding: { ...finding, file: path } });
      }
    }
  }
  return found;
}

/** The findings that are open on these texts under an earlier path, or in another mode. */
export async function objectionsToSameText(
  { files, source }: Snapshot,
  past: PastReviews,
): Promise<Objection[]> {
  if (!source?.origin.repository) return [];
  const found: Objection[] = [];
  for (const file of files) {
    if (file.after) found.push(...(await objectionsToTwins(file, source, past)));
  }
  return found;
}

/** The findings that are open on these edits, as they stood on an earlier base. */
export async function objectionsToSameChange(
  { files, source }: Snapshot,
  past: PastReviews,
  config: Config,
): Promise<Objection[]> {
  if (!source?.origin.base || source.origin.pull) return [];
  const { root, repository, base } = source.origin;
  function mayBeRebased({ path, before, after }: SnapshotFile): boolean {
    if (!before || !after || before.hash === after.hash) return false;
    const bases = past.objectionBases({ repository, path, version: versionOf(after) });
    return bases.some((other) => other !== base);
  }
  const paths = new Set(files.filter(mayBeRebased).map(({ path }) => path));
  if (paths.size === 0) return [];

  // A snapshot's texts are redacted, and versions go by their bytes, so the target is read again.
  const { target } = source;
  const collected = await collect({ target, pinned: source, projectPath: null, cwd: root, config });
  const changes = collected.changes.filter(({ path }) => paths.has(path));
  const { objectionsAsRebased } = await import("./rebased/judge.ts");
  return objectionsAsRebased({ ...collected, changes }, past);
}
