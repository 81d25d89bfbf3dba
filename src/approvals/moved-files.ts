// A file that was moved after its approval is sent as that move alone: two paths, and no text.

import { join } from "node:path";
import { isNotebook } from "../subject/bulk/notebook.ts";
import type { Collected } from "../subject/changes/collect.ts";
import type { Change, Side } from "../subject/changes/sides.ts";
import { diskMode } from "../subject/disk.ts";
import { isLockFile } from "../subject/kinds/generated.ts";
import { changeHoldsNoLogic } from "../subject/logic.ts";
import type { Snapshot, Source } from "../subject/snapshot.ts";
import { approvalsSince, type History } from "./chain.ts";
import { baseOf } from "./old-file.ts";
import type { OpenPast } from "./past-of-call.ts";
import type { PastReviews } from "./past-reviews.ts";
import { ABSENT, versionOf } from "./versions.ts";

interface Search extends History {
  repository: string;
  /** The paths that a file may have left, each with its version in the base. */
  vacated: Map<string, string>;
  previous: Snapshot | null;
}

/** A file that was new when it was approved leaves no deletion behind. Only its review names it. */
function vacatedPaths(
  { changes, reader }: Collected,
  reviewed: Iterable<string>,
): Map<string, string> {
  const vacated = new Map<string, string>();
  const changed = new Set(changes.map(({ path }) => path));
  for (const path of reviewed) {
    if (!changed.has(path) && diskMode(join(reader.root, path)) === null) vacated.set(path, ABSENT);
  }
  for (const { path, before, after } of changes) {
    if (before && !after) vacated.set(path, versionOf(before));
  }
  return vacated;
}

/** A subject must stay the same from round to round, and a second opinion needs the whole text. */
async function isShownAsMove(path: string, after: Side, search: Search): Promise<boolean> {
  const { past, repository, previous } = search;
  const version = versionOf(after);
  const seen = previous?.files.find((file) => file.path === path);
  if (seen && versionOf(seen.after) === version) return versionOf(seen.before) === version;
  return (await past.allRecordsOf({ repository, path, version })).length === 0;
}

/** Whether the review of a file at `oldPath` showed all that a review at its new path would. */
function wasReadAsClosely(oldPath: string, change: Change): boolean {
  // Of a lock file, the reviewer saw only a summary, and of a notebook only the cells.
  if (isLockFile(oldPath)) return false;
  if (isNotebook(oldPath) && !isNotebook(change.path)) return false;
  // A document is read less closely than code.
  const wasExempt = changeHoldsNoLogic({ ...change, path: oldPath }) !== null;
  return !wasExempt || changeHoldsNoLogic(change) !== null;
}

async function approvedOrigin(change: Change, after: Side, search: Search): Promise<string | null> {
  const { repository } = search;
  for (const [path, inBase] of search.vacated) {
    const file = { repository, path, version: versionOf(after) };
    if (!(await approvalsSince(search, file, inBase))) continue;
    if (wasReadAsClosely(path, change)) return path;
  }
  return null;
}

/** Beyond so many pairs of an old and a new path, moves are sent like any other rename. */
const MOST_PAIRS = 40_000;

/**
 * The paths under which other reviews approved the added files. On another base that would be a
 * file which is brought back, and only the disk tells that a path was left.
 */
async function pathsOfTwins(
  added: readonly Change[],
  { origin, tip }: Source,
  past: PastReviews,
): Promise<string[]> {
  const { repository, base } = origin;
  if (base === null || tip !== null) return [];
  const paths: string[] = [];
  for (const { path, after } of added) {
    const twins = await past.approvedTwinsOf({ repository, path, version: versionOf(after) }, base);
    paths.push(...twins.map((twin) => twin.path));
  }
  return paths;
}

export async function withApprovedMoves(
  collected: Collected,
  previous: Snapshot | null,
  openPast: OpenPast,
): Promise<Change[]> {
  const { changes, source } = collected;
  const { repository } = source.origin;
  const added = changes.filter(({ before, after }) => !before && after?.size);
  if (added.length === 0 || repository === null || source.target.scope === "files") return changes;
  const past = await openPast(source.origin);
  const shown = previous?.files.flatMap(({ path, renamed_from }) => [path, renamed_from ?? path]);
  const twins = await pathsOfTwins(added, source, past);
  const vacated = vacatedPaths(collected, [...(shown ?? []), ...twins]);
  if (vacated.size === 0 || vacated.size * added.length > MOST_PAIRS) return changes;

  const search = { past, isInBase: baseOf(collected), repository, vacated, previous };
  const moves = new Map<string, Change>();
  for (const change of added) {
    const { path, after } = change;
    if (!after || !(await isShownAsMove(path, after, search))) continue;
    const renamedFrom = await approvedOrigin(change, after, search);
    if (renamedFrom === null) continue;
    vacated.delete(renamedFrom);
    moves.set(path, { path, renamedFrom, before: after, after });
  }
  const left = new Set([...moves.values()].map(({ renamedFrom }) => renamedFrom));
  return changes.filter(({ path }) => !left.has(path)).map((each) => moves.get(each.path) ?? each);
}
