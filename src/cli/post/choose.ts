// Which review `clonst post` publishes, and where.

import { invalidInput } from "../../api/error.ts";
import { advice } from "../../api/hints.ts";
import { isSameUrl, type PullAddress, pullUrl } from "../../github/address.ts";
import { namedPull, pullOfBranch } from "../../github/find-pull.ts";
import { latestReviewOfPull, reviewedPullUrl } from "../../github/reviews.ts";
import { findReview } from "../../history/find.ts";
import type { Review } from "../../ledger/state.ts";
import type { Home } from "../../store/home.ts";
import { recentReviews } from "../../store/recent.ts";
import { locateRepository, type Location } from "../../subject/git/repository.ts";

interface Place {
  home: Home;
  checkout: Location | null;
  /** The pull request that the command names. */
  named: PullAddress | null;
}

function isCandidate(review: Review, { checkout, named }: Place): boolean {
  if (reviewedPullUrl(review) !== null) return named === null;
  const origin = review.lastAttempt?.snapshot.origin;
  // A review of whole files is mostly one of a plan, which is posted only by its id.
  if (!checkout || review.settings.target?.scope === "files") return false;
  return origin?.root === checkout.root && origin.branch === checkout.branch;
}

/** A pull request's own review comes first: the checked-out branch may be other work. */
function latestReview(place: Place): Review {
  const { home, checkout, named } = place;
  const ofPull = named && latestReviewOfPull(home, named);
  if (ofPull) return ofPull;
  const here = { repository: checkout?.repository, folder: process.cwd() };
  for (const review of recentReviews(home, here)) {
    if (isCandidate(review, place)) return review;
  }
  throw invalidInput(
    "There is no review of this branch or pull request to post.",
    advice("Run `clonst review` first, or name a review; `clonst list` shows the ids."),
  );
}

async function addressFor(review: Review, { checkout, named }: Place): Promise<PullAddress> {
  const reviewed = reviewedPullUrl(review);
  if (named && reviewed !== null && !isSameUrl(reviewed, pullUrl(named))) {
    throw invalidInput(
      `That review is of ${reviewed}.`,
      advice("Leave out --pr to post it there."),
    );
  }
  if (named) return named;
  if (reviewed !== null) return namedPull(reviewed, checkout);
  if (checkout) return pullOfBranch(checkout);
  throw invalidInput(
    "Outside a git checkout, there is no branch whose pull request could be meant.",
    advice("Name the pull request with --pr URL."),
  );
}

export async function chooseReviewAndPull(
  home: Home,
  { id, pr }: { id: string | undefined; pr: string | undefined },
): Promise<{ review: Review; address: PullAddress }> {
  const checkout = await locateRepository(process.cwd());
  const named = pr === undefined ? null : await namedPull(pr, checkout);
  const place = { home, checkout, named };
  const review = id === undefined ? latestReview(place) : findReview(home, id);
  return { review, address: await addressFor(review, place) };
}
