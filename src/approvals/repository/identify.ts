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

/** Whether the repository with this id lives on in another folder. */
function isElsewhere(sightings: readonly Sighting[], id: string, now: Marks): boolean {
  const latest = sightings.findLast((sighting) => sighting.id === id);
  if (!latest || latest.path === now.path || !existsSync(latest.path)) return false;
  return folderMarkOf(latest.path) === latest.folder_mark;
}

/** The id under which the repository was seen before, by the best evidence that there is. */
async function earlierId(
  sightings: readonly Sighting[],
  now: Marks,
  root: string,
): Promise<string | null> {
  const isSameFolder = ({ folder_mark }: Sighting): boolean =>
    folder_mark !== null && folder_mark === now.folder_mark;
  // While the original lives on, a copy or a clone of it is a repository of its own.
  const isFree = ({ id }: Sighting): boolean => !isElsewhere(sightings, id, now);

  const sameFolder = sightings.findLast(isSameFolder);
  const isOriginal =
    sightings.find(({ id }) => id === sameFolder?.id)?.folder_mark === now.folder_mark;
  if (sameFolder && (isOriginal || isFree(sameFolder))) return sameFolder.id;

  // A new clone of the same history, in the same place, takes over from the old one.
  const samePath = sightings.findLast(({ path }) => path === now.path);
  if (samePath?.first_commit && isFree(samePath)) {
    if (await holdsCommit(root, samePath.first_commit)) return samePath.id;
  }

  if (now.reflog_mark === null) return null;
  const sameReflog = sightings.filter(({ reflog_mark }) => reflog_mark === now.reflog_mark);
  return sameReflog.findLast(isFree)?.id ?? null;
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
