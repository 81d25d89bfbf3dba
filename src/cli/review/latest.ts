// Which review `--continue` means.

import { resolve } from "node:path";
import type { Origin, Target } from "../../api/subject.ts";
import { knownMoves, movedReview } from "../../approvals/repository/follow.ts";
import { whereaboutsOf } from "../../approvals/repository/whereabouts.ts";
import { namedPull } from "../../github/find-pull.ts";
import { latestReviewOfPull } from "../../github/reviews.ts";
import type { Review } from "../../ledger/state.ts";
import type { Config } from "../../settings/schema.ts";
import type { Home } from "../../store/home.ts";
import { recentReviews } from "../../store/recent.ts";
import { loadSightings } from "../../store/sightings.ts";
import type { Location } from "../../subject/git/repository.ts";
import { hasNoEdits, isOwnCommitReview, isSameWork, reviewOfPickedWork } from "./same-work.ts";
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

/** How many reviews of other branches are searched for work that was cherry-picked. */
const MOST_OF_OTHER_BRANCHES = 20;

const originOf = ({ lastAttempt }: Review): Origin | null => lastAttempt?.snapshot.origin ?? null;

const isOfRepository = (review: Review, { location }: Command): boolean =>
  location !== null && originOf(review)?.repository === location.repository;

function isHere(review: Review, command: Command): boolean {
  const { cwd, location } = command;
  // Pasted text and files from outside the repository have no branch.
  if (!location || !isOfRepository(review, command)) return review.folder === cwd;
  const origin = originOf(review);
  return origin?.root === location.root && origin.branch === location.branch;
}

function sharesPath(review: Review, { paths = [] }: Target): boolean {
  const root = review.settings.target?.root ?? review.folder;
  const earlier = review.settings.target?.paths ?? [];
  return earlier.some((path) => paths.includes(resolve(root, path)));
}

/** A plan's findings must not follow into the review of a change, nor its approval stand for one. */
function isOfKind(review: Review, command: Command): boolean {
  const { named, replies, location } = command;
  const { target } = review.settings;
  if (named.target?.scope === "files") {
    return target?.scope === "files" && sharesPath(review, named.target);
  }
  const isOnBranch = isOfRepository(review, command);
  if (named.target) return isOnBranch && target?.scope !== "files" && target?.scope !== "pr";
  if (named.content) return target === null;
  return isOnBranch || replies || location === null;
}

async function isMeant(review: Review, command: Command): Promise<boolean> {
  const { named, replies, location } = command;
  if (review.settings.target?.scope === "pr") {
    if (named.target || named.content) return false;
    // A colleague's pull request must not be reviewed in place of the user's own edit.
    return replies || location === null || hasNoEdits(command);
  }
  if (!isHere(review, command) || !isOfKind(review, command)) return false;
  if (replies || review.settings.target?.scope !== "commit") return true;
  return named.target !== undefined || isOwnCommitReview(review, command);
}

/** Newest first, each with the paths that its folders have now. */
async function* reviewsAround({ home, cwd, location }: Command): AsyncGenerator<Review> {
  const whereabouts = await whereaboutsOf(home, cwd, location);
  const sightings = loadSightings(home);
  for (const review of recentReviews(home, whereabouts)) {
    yield movedReview(knownMoves(sightings, review, location), review);
  }
}

/** Null where a new review is due. */
export async function latestReview(command: Command): Promise<Review | null> {
  const { named, replies, home, location } = command;
  if (named.target?.scope === "pr") {
    const review = latestReviewOfPull(home, await namedPull(named.target.ref ?? "", location));
    return review?.closed ? null : review;
  }
  const ofOtherBranches: Review[] = [];
  for await (const review of reviewsAround(command)) {
    if (!(await isMeant(review, command))) {
      const isCandidate = !review.closed && isOfKind(review, command);
      if (isCandidate && ofOtherBranches.length < MOST_OF_OTHER_BRANCHES) {
        ofOtherBranches.push(review);
      }
      continue;
    }
    if (review.closed) return null;
    if (replies || !named.target || named.target.scope === "files") return review;
    return (await isSameWork(review, named.target, command)) ? review : null;
  }
  // Any other scope would keep the base of the branch that the work came from.
  if (named.target?.scope !== "branch") return null;
  return reviewOfPickedWork(ofOtherBranches, named.target, command);
}
