// Knows a repository again after its folder has moved, and tells it from any other.

import { existsSync } from "node:fs";
import type { Home } from "../../store/home.ts";
import { addSightings, loadSightings, type Sighting } from "../../store/sightings.ts";
import { sha256 } from "../../text/hash.ts";
import { knownFrom, type KnownRepository, type Worktree } from "./known.ts";
import { firstCommitOf, folderMarkOf, holdsCommit, reflogMarkOf } from "./marks.ts";
import { unsightedPaths } from "./unsighted.ts";

type Marks = Pick<Sighting, "path" | "folder_mark" | "reflog_mark">;

const hasMarks = (sighting: Sighting, marks: Marks): boolean =>
  sighting.path === marks.path &&
  sighting.folder_mark === marks.folder_mark &&
  sighting.reflog_mark === marks.reflog_mark;

/** The id under which the repository was seen before, by the best evidence that there is. */
async function earlierId(
  sightings: readonly Sighting[],
  now: Marks,
  root: string,
): Promise<string | null> {
  const sameFolder = sightings.findLast(({ folder_mark }) => folder_mark === now.folder_mark);
  if (now.folder_mark !== null && sameFolder) return sameFolder.id;

  // A new clone of the same history, in the same place, takes over from the old one.
  const samePath = sightings.findLast(({ path }) => path === now.path);
  if (samePath?.first_commit && (await holdsCommit(root, samePath.first_commit))) {
    return samePath.id;
  }

  // While the original is still in its place, this is a copy and has a life of its own.
  const sameReflog = sightings.findLast(({ reflog_mark }) => reflog_mark === now.reflog_mark);
  if (now.reflog_mark === null || !sameReflog) return null;
  const latest = sightings.findLast(({ id }) => id === sameReflog.id) ?? sameReflog;
  return existsSync(latest.path) ? null : sameReflog.id;
}

/** Notes in the home where the repository now is. It starts no git unless that has changed. */
export async function identifyRepository(home: Home, worktree: Worktree): Promise<KnownRepository> {
  const { root, repository: path } = worktree;
  const sightings = loadSightings(home);
  const marks = { path, folder_mark: folderMarkOf(path), reflog_mark: reflogMarkOf(path) };
  const lastHere = sightings.findLast((sighting) => sighting.path === path);
  const latest = sightings.findLast(({ id }) => id === lastHere?.id);
  if (latest && hasMarks(latest, marks)) return knownFrom(sightings, latest);

  const [knownId, firstCommit, earlierPaths] = await Promise.all([
    earlierId(sightings, marks, root),
    firstCommitOf(root),
    unsightedPaths(home, worktree, sightings),
  ]);
  // A new id is derived, so that two programs which meet a repository at once give it the same.
  const id = knownId ?? sha256(JSON.stringify(marks)).slice(0, 16);
  const present = { id, since: Date.now(), ...marks, first_commit: firstCommit };
  const earlier = earlierPaths.map((earlierPath) => ({ ...present, path: earlierPath, since: 0 }));
  addSightings(home, [...earlier, present]);
  return knownFrom([...sightings, ...earlier, present], present);
}
