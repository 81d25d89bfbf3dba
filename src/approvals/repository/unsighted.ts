// Earlier releases noted no sighting. Their reviews name a path and a commit, which must do.

import type { Home } from "../../store/home.ts";
import type { Sighting } from "../../store/sightings.ts";
import { tryGit } from "../../subject/git/command.ts";
import { openIndex } from "../index/open.ts";
import type { Worktree } from "./known.ts";
import { existedAt } from "./marks.ts";

/**
 * The paths from which this repository has moved without having been sighted there. A review
 * shows such a path where three things hold: the repository that it reviewed is no longer there,
 * this one already existed then, and this one holds the commit that the review started from.
 */
export async function unsightedPaths(
  home: Home,
  { root, repository }: Worktree,
  sightings: readonly Sighting[],
): Promise<string[]> {
  const { entries } = await openIndex(home);
  const pathsByBase = new Map<string, Set<string>>();
  for (const { repository: path, bases, startedAt } of entries) {
    if (path === null || path === repository) continue;
    if (sightings.some((seen) => seen.path === path && seen.since <= startedAt)) continue;
    if (existedAt(path, startedAt) || !existedAt(repository, startedAt)) continue;
    for (const base of bases) {
      const paths = pathsByBase.get(base) ?? new Set<string>();
      paths.add(path);
      pathsByBase.set(base, paths);
    }
  }
  if (pathsByBase.size === 0) return [];

  const input = `${[...pathsByBase.keys()].join("\n")}\n`;
  // Git prints a commit's bare name only if it has that commit.
  const { stdout } = await tryGit({ root }, ["cat-file", "--batch-check=%(objectname)"], input);
  const held = stdout.toString().split("\n");
  return [...new Set(held.flatMap((base) => [...(pathsByBase.get(base) ?? [])]))];
}
