// Which review `--continue` means.

import { resolve } from "node:path";
import type { Target } from "../../api/subject.ts";
import type { Review } from "../../ledger/state.ts";
import type { Config } from "../../settings/schema.ts";
import type { Home } from "../../store/home.ts";
import { recentReviews } from "../../store/recent.ts";
import type { Location } from "../../subject/git/repository.ts";
import { isOwnCommitReview, isSameWork } from "./same-work.ts";
import type { NamedSubject } from "./subject.ts";

interface Command {
  named: NamedSubject;
  /** Whether it answers a finding or a question. */
  replies: boolean;
  home: Home;
  cwd: string;
  config: Config;
  location: Location | null;
}

function isHere({ lastAttempt, folder }: Review, { cwd, location }: Command): boolean {
  const origin = lastAttempt?.snapshot.origin;
  // Pasted text and files from outside the repository have no branch.
  if (!location || origin?.repository !== location.repository) return folder === cwd;
  return origin.root === location.root && origin.branch === location.branch;
}

function sharesPath(review: Review, { paths = [] }: Target): boolean {
  const root = review.settings.target?.root ?? review.folder;
  const earlier = review.settings.target?.paths ?? [];
  return earlier.some((path) => paths.includes(resolve(root, path)));
}

/** A plan's findings must not follow into the review of a change, nor its approval stand for one. */
function isOfKind(review: Review, { named, replies, location }: Command): boolean {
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

async function isMeant(review: Review, command: Command): Promise<boolean> {
  if (!isHere(review, command) || !isOfKind(review, command)) return false;
  const { named, replies } = command;
  if (replies || review.settings.target?.scope !== "commit") return true;
  return named.target !== undefined || isOwnCommitReview(review, command);
}

/** Null where a new review is due. */
export async function latestReview(command: Command): Promise<Review | null> {
  const { named, replies, home, cwd, location } = command;
  for (const review of recentReviews(home, { repository: location?.repository, folder: cwd })) {
    if (!(await isMeant(review, command))) continue;
    if (review.closed) return null;
    if (replies || !named.target || named.target.scope === "files") return review;
    return (await isSameWork(review, named.target, command)) ? review : null;
  }
  return null;
}
