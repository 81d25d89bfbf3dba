import type { ListedReview } from "../api/status-schema.ts";
import { goalOf, stateOf } from "../ledger/describe.ts";
import { hasUnreviewedSubmission, openFindings, type Review } from "../ledger/state.ts";
import type { ResolvedConfig } from "../settings/resolve.ts";
import { isReviewLocked, unfinishedRounds } from "../store/activity.ts";
import type { Home } from "../store/home.ts";
import { recentReviews } from "../store/recent.ts";

function listed(home: Home, review: Review): ListedReview {
  const origin = review.lastAttempt?.snapshot.origin;
  // Abandoned rounds were just recovered, so one that is still flagged has a living reviewer.
  const alive =
    review.running !== null &&
    (isReviewLocked(home, review.threadId) || unfinishedRounds.has(home, review.threadId));
  const state = stateOf(review, alive);
  return {
    thread_id: review.threadId,
    report_id: review.reportId,
    state: state === "done" && hasUnreviewedSubmission(review) ? "interrupted" : state,
    round: review.rounds.at(-1)?.number ?? 0,
    open_findings: openFindings(review).length,
    root: origin?.root ?? review.settings.project_path ?? review.folder,
    branch: origin?.branch ?? null,
    goal: goalOf(review),
    updated_at: review.updatedAt,
  };
}

/** Newest first. */
export async function listReviews(
  home: Home,
  { limit, resolved }: { limit: number; resolved: ResolvedConfig },
): Promise<ListedReview[]> {
  if (unfinishedRounds.all(home).length > 0) {
    await (await import("../round/recover.ts")).recoverAbandoned(home, resolved);
  }
  const reviews: ListedReview[] = [];
  for (const review of recentReviews(home)) {
    reviews.push(listed(home, review));
    if (reviews.length >= limit) break;
  }
  return reviews;
}
