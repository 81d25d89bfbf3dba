// Whether a review is about the work that the user now has in mind.

import { isDeepStrictEqual } from "node:util";
import type { Target } from "../../api/subject.ts";
import { needsUser, nextStep } from "../../ledger/next-step.ts";
import type { Review } from "../../ledger/state.ts";
import type { Config } from "../../settings/schema.ts";
import { type Blobs, openBlobs, unlessMissing } from "../../store/blobs.ts";
import type { Home } from "../../store/home.ts";
import { collect } from "../../subject/changes/collect.ts";
import type { Change } from "../../subject/changes/sides.ts";
import { isAncestor } from "../../subject/git/history.ts";
import { openRepository } from "../../subject/git/repository.ts";
import { loadSnapshot, type SnapshotFile, type Version } from "../../subject/snapshot.ts";

interface Place {
  home: Home;
  cwd: string;
  config: Config;
}

const isSettled = (review: Review): boolean =>
  nextStep(review) === "done" && !needsUser(review) && !review.running && !review.failure;

async function changesIn(target: Target, { cwd, config }: Place): Promise<Change[]> {
  const { changes } = await collect({ target, projectPath: null, cwd, pinned: null, config });
  return changes;
}

function reviewedFiles({ lastAttempt }: Review, blobs: Blobs): SnapshotFile[] {
  if (!lastAttempt) return [];
  return unlessMissing(() => loadSnapshot(blobs, lastAttempt.snapshot.key))?.files ?? [];
}

/** The lines that a change adds, and those that it removes, each with its sign. */
function changedLines(
  before: string | null | undefined,
  after: string | null | undefined,
): string[] {
  const oldLines = new Set(before?.split("\n"));
  const newLines = new Set(after?.split("\n"));
  return [
    ...[...newLines].filter((line) => !oldLines.has(line)).map((line) => `+${line}`),
    ...[...oldLines].filter((line) => !newLines.has(line)).map((line) => `-${line}`),
  ];
}

/** For each line that the reviewed edit adds or removes, whether the change does so too. */
function linesInCommon(change: Change, file: SnapshotFile, blobs: Blobs): boolean[] {
  if (change.after?.hash === file.after?.hash) return [true];
  const textOf = (side: Version | null): string | null =>
    side && unlessMissing(() => blobs.get(side.blob));
  const present = new Set(changedLines(change.before?.text, change.after?.text));
  return changedLines(textOf(file.before), textOf(file.after)).map((line) => present.has(line));
}

/** A file that was new in the review, and has been moved since, leaves no trace under its old path. */
function wasMovedAway(file: SnapshotFile, changes: readonly Change[]): boolean {
  return changes.some(
    ({ before, after }) => !before && after?.size && after.hash === file.after?.hash,
  );
}

/** A hook names a change at every push, and must not take over a review of other work with it. */
export async function isSameWork(review: Review, target: Target, place: Place): Promise<boolean> {
  const settled = isSettled(review);
  if (!settled && isDeepStrictEqual(target, review.settings.target)) return true;
  const changes = await changesIn(target, place);
  if (changes.length === 0) return true;
  const blobs = openBlobs(place.home, review.threadId);
  const byPath = new Map(changes.map((change) => [change.path, change]));
  return reviewedFiles(review, blobs).some((file) => {
    const change = byPath.get(file.path);
    if (!change) return wasMovedAway(file, changes);
    // Once approved work has landed, later edits to its files are not bound by its goal and its round limit.
    const hasSameStart = (change.before?.oid ?? null) === (file.before?.oid ?? null);
    return !settled || hasSameStart || linesInCommon(change, file, blobs).includes(true);
  });
}

/** The first of other branches' reviews whose work, and no other, was cherry-picked onto this one. */
export async function reviewOfPickedWork(
  reviews: readonly Review[],
  target: Target,
  place: Place,
): Promise<Review | null> {
  if (reviews.length === 0) return null;
  const changes = await changesIn(target, place);
  const byPath = new Map(changes.map((change) => [change.path, change]));
  function wasPicked(review: Review): boolean {
    const blobs = openBlobs(place.home, review.threadId);
    const files = reviewedFiles(review, blobs);
    const paths = new Set(files.flatMap(({ path, renamed_from }) => [path, renamed_from ?? path]));
    if (files.length === 0 || paths.size !== changes.length) return false;
    return files.every((file) => {
      const change = byPath.get(file.path);
      const inCommon = change ? linesInCommon(change, file, blobs) : [];
      return inCommon.length > 0 && !inCommon.includes(false);
    });
  }
  return reviews.find(wasPicked) ?? null;
}

/** For a command that names no subject, which must not replay commits in place of the user's edit. */
export async function isOwnCommitReview(review: Review, place: Place): Promise<boolean> {
  const ref = review.settings.target?.ref ?? "HEAD";
  const tip = ref.split(/\.{2,3}/).at(-1) || "HEAD";
  if (!(await isAncestor(await openRepository(place.cwd), tip, "HEAD"))) return false;
  // While findings are open, an edit is most likely their fix, on its way into a commit.
  if (!isSettled(review)) return true;
  return hasNoEdits(place);
}

export async function hasNoEdits(place: Place): Promise<boolean> {
  const edits = await changesIn({ scope: "uncommitted" }, place);
  return edits.length === 0;
}
