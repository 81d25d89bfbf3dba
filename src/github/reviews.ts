// The stored reviews of a pull request.

import type { Review } from "../ledger/state.ts";
import type { Home } from "../store/home.ts";
import { recentReviews } from "../store/recent.ts";
import { isSameUrl, type PullAddress, pullUrl } from "./address.ts";

/** Null for a review of anything else. */
export const reviewedPullUrl = ({ lastAttempt }: Review): string | null =>
  lastAttempt?.snapshot.origin?.pull?.url ?? null;

/** From whichever folder it was begun, since a URL means the same everywhere. */
export function latestReviewOfPull(home: Home, address: PullAddress): Review | null {
  for (const review of recentReviews(home)) {
    if (isSameUrl(reviewedPullUrl(review) ?? "", pullUrl(address))) return review;
  }
  return null;
}
