// A call asks about past reviews at several steps, and they share one look at the journals.

import type { Origin } from "../api/subject.ts";
import type { Review } from "../ledger/state.ts";
import type { Home } from "../store/home.ts";
import { openIndex } from "./index/open.ts";
import { PastReviews } from "./past-reviews.ts";

export type OpenPast = (
  worktree: Pick<Origin, "root" | "repository"> | null,
) => Promise<PastReviews>;

/** `review` is the one that the call continues. A call has one worktree, so the first one stands. */
export function pastOfCall(home: Home, review: Review | null): OpenPast {
  let past: PastReviews | undefined;
  return async (worktree) => {
    past ??= await PastReviews.open(home, worktree, { index: await openIndex(home, review) });
    return past;
  };
}
