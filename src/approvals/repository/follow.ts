// Lets a review go on after the folder of its repository, or of its worktree, has moved.

import type { Origin, Target } from "../../api/subject.ts";
import type { Settings } from "../../ledger/events.ts";
import type { Review } from "../../ledger/state.ts";
import type { Home } from "../../store/home.ts";
import { loadSightings, type Sighting } from "../../store/sightings.ts";
import { locateRepository, type Location } from "../../subject/git/repository.ts";
import { realPathOrNull } from "../../subject/paths.ts";
import type { Snapshot } from "../../subject/snapshot.ts";
import { identifyRepository } from "./identify.ts";
import { startOfLastRound } from "./known.ts";
import { existedAt } from "./marks.ts";
import { afterMoves, type Move, movesIn } from "./moves.ts";

function isInPlace(review: Review): boolean {
  const origin = review.lastAttempt?.snapshot.origin;
  const folders = [origin?.root ?? review.folder, origin?.repository, review.settings.project_path];
  return folders.every((folder) => !folder || existedAt(folder, startOfLastRound(review)));
}

/** The moves since the review's last round. `sightings` must include the repository at `here`. */
export function knownMoves(
  sightings: readonly Sighting[],
  review: Review,
  here: Location | null,
): Move[] {
  const moves = movesIn(sightings)(startOfLastRound(review));
  const origin = review.lastAttempt?.snapshot.origin;
  if (!here || !origin?.repository || origin.pull) return moves;
  // A branch is checked out in one worktree only, so that is where a vanished one has gone.
  const isMovedWorktree =
    afterMoves(moves, origin.repository) === here.repository &&
    origin.branch === here.branch &&
    realPathOrNull(afterMoves(moves, origin.root)) === null;
  return isMovedWorktree ? [{ from: origin.root, to: here.root }, ...moves] : moves;
}

/** `folder` is where the author works now, which is where a moved repository is found. */
export async function movesOf(home: Home, review: Review | null, folder: string): Promise<Move[]> {
  if (!review || isInPlace(review)) return [];
  const here = await locateRepository(folder);
  if (here) await identifyRepository(home, here);
  return knownMoves(loadSightings(home), review, here);
}

function movedTarget(moves: readonly Move[], target: Target): Target {
  const moved = { ...target };
  if (target.root) moved.root = afterMoves(moves, target.root);
  if (target.paths) moved.paths = target.paths.map((path) => afterMoves(moves, path));
  return moved;
}

const movedOrigin = (moves: readonly Move[], origin: Origin): Origin => ({
  ...origin,
  root: afterMoves(moves, origin.root),
  repository: origin.repository && afterMoves(moves, origin.repository),
});

export function movedSettings(moves: readonly Move[], settings: Settings): Settings {
  const { target, project_path: projectPath } = settings;
  return {
    ...settings,
    target: target && movedTarget(moves, target),
    project_path: projectPath && afterMoves(moves, projectPath),
  };
}

export function movedSnapshot(moves: readonly Move[], snapshot: Snapshot): Snapshot {
  if (!snapshot.source) return snapshot;
  const { target, folder, origin } = snapshot.source;
  const source = {
    ...snapshot.source,
    target: movedTarget(moves, target),
    folder: afterMoves(moves, folder),
    origin: movedOrigin(moves, origin),
  };
  return { ...snapshot, source };
}

/** A copy for reading. The journal keeps the paths as they were. */
export function movedReview(moves: readonly Move[], review: Review): Review {
  if (moves.length === 0) return review;
  const moved = {
    ...review,
    folder: afterMoves(moves, review.folder),
    settings: movedSettings(moves, review.settings),
  };
  const attempt = review.lastAttempt;
  if (attempt?.snapshot.origin) {
    const origin = movedOrigin(moves, attempt.snapshot.origin);
    moved.lastAttempt = { ...attempt, snapshot: { ...attempt.snapshot, origin } };
  }
  return moved;
}
