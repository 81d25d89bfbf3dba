// Which review `--continue` means.
import { resolve } from "node:path";
import { needsUser, nextStep } from "../../review/next-step.ts";
import type { Review } from "../../review/state.ts";
import type { Target } from "../../review/subject.ts";
import { MissingBlob, openBlobs } from "../../store/blobs.ts";
import { loadConfig } from "../../store/config.ts";
import type { Home } from "../../store/home.ts";
import { recentReviews } from "../../store/recent.ts";
import { collect } from "../../subject/collect.ts";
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
  return location ? origin?.root === location.root && origin.branch === location.branch : folder === cwd;
}

function sharesPath(review: Review, { paths = [] }: Target): boolean {
  const { root = review.folder, paths: earlier = [] } = review.settings.target ?? {};
  return earlier.some((path) => paths.includes(resolve(root, path)));
}

/** A plan's findings must not follow into the review of a change, nor its approval stand for one. */
function isOfKind(review: Review, named: NamedSubject, { location }: Here, replies: boolean): boolean {
  const { target } = review.settings;
  if (named.target?.scope === "files") return target?.scope === "files" && sharesPath(review, named.target);
  const isOnBranch = location !== null && review.lastAttempt?.snapshot.origin?.repository === location.repository;
  if (named.target) return isOnBranch && target?.scope !== "files";
  if (named.content) return target === null;
  return isOnBranch || replies || location === null;
}

/** Whether a change still starts, in some file, where the one that the review approved did. */
async function isSameWork(review: Review, target: Target, { home, cwd }: Here): Promise<boolean> {
  const key = review.rounds.at(-1)?.attempt.snapshot.key ?? "";
  const { changes } = await collect({ target, projectPath: null, cwd, pinned: null, config: loadConfig(home).config });
  try {
    const { files } = loadSnapshot(openBlobs(home, review.threadId), key);
    const starts = new Map(files.map(({ path, before }) => [path, before?.oid ?? null]));
    return changes.length === 0 || changes.some(({ path, before }) => starts.get(path) === (before?.oid ?? null));
  } catch (error) {
    if (error instanceof MissingBlob) return false;
    throw error;
  }
}

/** Null where a new review is due. `replies` says that the command answers findings or questions. */
export async function latestReview(named: NamedSubject, here: Here, replies: boolean): Promise<Review | null> {
  const { home, cwd, location } = here;
  for (const review of recentReviews(home, { repository: location?.repository, folder: cwd })) {
    if (!isHere(review, here) || !isOfKind(review, named, here, replies)) continue;
    if (review.closed) return null;
    const isSettled = nextStep(review) === "done" && !needsUser(review) && !review.running && !review.failure;
    if (!isSettled || replies || !named.target || named.target.scope === "files") return review;
    // A hook on a long-lived branch would otherwise judge every later change by the first one's goal and round limit.
    return (await isSameWork(review, named.target, here)) ? review : null;
  }
  return null;
}
