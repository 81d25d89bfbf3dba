// A finding follows its work through a move, a change of mode or a rebase, as an approval does.

import { join } from "node:path";
import type { Config } from "../settings/schema.ts";
import { collect } from "../subject/changes/collect.ts";
import { diskMode } from "../subject/disk.ts";
import type { Snapshot } from "../subject/snapshot.ts";
import type { Objection } from "./objections.ts";
import type { PastReviews } from "./past-reviews.ts";
import { ABSENT, versionOf } from "./versions.ts";

/** Under another path, only a finding that names the file follows: many files are alike. */
export async function objectionsToSameText(
  { files, source }: Snapshot,
  past: PastReviews,
): Promise<Objection[]> {
  const { root = "", repository } = source?.origin ?? {};
  if (!repository) return [];
  const found: Objection[] = [];
  for (const { path, renamed_from, after } of files.filter((each) => each.after)) {
    const file = { repository, path, version: versionOf(after) };
    for (const twin of await past.disputedTwinsOf(file)) {
      const objections = await past.objectionsTo(file, twin);
      if (twin.path === path) {
        found.push(...objections);
      } else if (twin.path === renamed_from || diskMode(join(root, twin.path)) === null) {
        const named = objections.filter(({ finding }) => finding.file === twin.path);
        found.push(...named.map((each) => ({ ...each, finding: { ...each.finding, file: path } })));
      }
    }
  }
  return found;
}

export async function objectionsToSameChange(
  { files, source }: Snapshot,
  past: PastReviews,
  config: Config,
): Promise<Objection[]> {
  if (!source || source.origin.pull) return [];
  const { root, repository, base } = source.origin;
  const wasDisputedElsewhere = (path: string): boolean =>
    past.objectionBases({ repository, path, version: ABSENT }).some((other) => other !== base);
  const paths = files
    .filter(({ path, before, after }) => before && after && wasDisputedElsewhere(path))
    .map(({ path }) => path);
  if (base === null || paths.length === 0) return [];

  // The snapshot's texts are redacted, and versions are known by their bytes.
  const target = { ...source.target, paths };
  const pinned = { ...source, target, folder: root, confined: false };
  const collected = await collect({ target, pinned, projectPath: null, cwd: root, config });
  const { objectionsAsRebased } = await import("./rebased/judge.ts");
  return objectionsAsRebased(collected, past);
}
