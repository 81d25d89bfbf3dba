// Which review `--continue` means.
import { resolve } from "node:path";
import type { Target } from "../../api/subject.ts";
import { needsUser, nextStep } from "../../ledger/next-step.ts";
import type { Review } from "../../ledger/state.ts";
import { loadConfig } from "../../settings/load.ts";
import { unlessMissing, openBlobs } from "../../store/blobs.ts";
import type { Home } from "../../store/home.ts";
import { recentReviews } from "../../store/recent.ts";
import { collect } from "../../subject/changes/collect.ts";
import type { Change } from "../../subject/changes/sides.ts";
import type { Location } from "../../subject/git/repository.ts";
import { loadSnapshot } from "../../subject/snapshot.ts";
import type { NamedSubject } from "./subject.ts";

export interface Here {
  home: Home;
  cwd: string;
  location: Location | null;
}

function isHere({ lastAttempt, folder }: Review, { cwd, location }: Here): boolean {
  const origin = lastAttempt?.snapshot.origin;
  // Pasted text and files from outside the repository have no branch.
  if (origin?.repository !== location?.repository) return folder === cwd;
  return location
    ? origin?.root === location.root && origin.branch === location.branch
    : folder === cwd;
}

function sharesPath(review: Review, { paths = [] }: Target): boolean {
  const { root = review.folder, paths: earlier = [] } = review.settings.target ?? {};
  return earlier.some((path) => paths.includes(resolve(root, path)));
}

/** A plan's findings must not follow into the review of a change, nor its approval stand for one. */
function isOfKind(
  review: Review,
  named: NamedSubject,
  { location }: Here,
  replies: boolean,
): boolean {
  const { target } = review.settings;
  if (named.target?.scope === "files") {
    return target?.scope === "files" && sharesPath(review, named.target);
  }
  const isOnBranch =
    location !== null && review.lastAttempt?.snapshot.origin?.repository === location.repository;
  if (named.target) return isOnBranch && target?.scope !== "files";
  if (named.content) return target === null;
  return isOnBranch || replies || location === null;
}

/** Each file of the review's last snapshot, with the version that its change started from. */
function startsIn(home: Home, { threadId, lastAttempt }: Review): Map<string, string | null> {
  const snapshot =
    lastAttempt &&
    unlessMissing(() => loadSnapshot(openBlobs(home, threadId), lastAttempt.snapshot.key));
  return new Map(snapshot?.files.map(({ path, before }) => [path, before?.oid ?? null]));
}

/** A hook names a change at every push, and must not take over a review of other work with it. */
async function isSameWork(review: Review, target: Target, { home, cwd }: Here): Promise<boolean> {
  const isSettled =
    nextStep(review) === "done" && !needsUser(review) && !review.running && !review.failure;
  if (!isSettled && target.scope === review.settings.target?.scope) return true;
  const { changes } = await collect({
    target,
    projectPath: null,
    cwd,
    pinned: null,
    config: loadConfig(home).config,
  });
  const starts = startsIn(home, review);
  // Once approved work has landed, later edits to its files are not bound by its goal and its round limit.
  const isShared = ({ path, before }: Change): boolean =>
    isSettled ? starts.get(path) === (before?.oid ?? null) : starts.has(path);
  return changes.length === 0 || changes.some(isShared);
}

/** Null where a new review is due. `replies` says that the command answers findings or questions. */
export async function latestReview(
  named: NamedSubject,
  here: Here,
  replies: boolean,
): Promise<Review | null> {
  const { home, cwd, location } = here;
  const change = !replies && named.target?.scope !== "files" && named.target;
  for (const review of recentReviews(home, { repository: location?.repository, folder: cwd })) {
    if (!isHere(review, here) || !isOfKind(review, named, here, replies)) continue;
    return review.closed || (change && !(await isSameWork(review, change, here))) ? null : review;
  }
  return null;
}
