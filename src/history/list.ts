import type { ListedReview } from "../api/status-schema.ts";
import { goalOf } from "../ledger/describe.ts";
import { openFindings, type Review } from "../ledger/state.ts";
import { costOf } from "../ledger/totals.ts";
import type { ResolvedConfig } from "../settings/resolve.ts";
import { isReviewLocked, unfinishedRounds } from "../store/activity.ts";
import type { Home } from "../store/home.ts";
import { Journal } from "../store/journal.ts";
import { recentReviews } from "../store/recent.ts";
import type { Filters } from "./stats/choose.ts";
import { listedState, rootOf } from "./stats/summary.ts";

interface ListQuery extends Filters {
  limit: number;
  resolved: ResolvedConfig;
  states?: readonly ListedReview["state"][] | undefined;
}

function listed(home: Home, review: Review): ListedReview {
  // Abandoned rounds were just recovered, so one that is still flagged has a living reviewer.
  const isAlive =
    review.running !== null &&
    (isReviewLocked(home, review.threadId) || unfinishedRounds.has(home, review.threadId));
  return {
    thread_id: review.threadId,
    report_id: review.reportId,
    state: listedState(review, isAlive),
    round: review.rounds.at(-1)?.number ?? 0,
    open_findings: openFindings(review).length,
    root: rootOf(review),
    branch: review.lastAttempt?.snapshot.origin?.branch ?? null,
    goal: goalOf(review),
    updated_at: review.updatedAt,
    total_usage: costOf(review).usage,
  };
}

/** A filter may pass over thousands of reviews, so their summaries say which journals to read. */
async function* candidatesFor(home: Home, query: ListQuery): AsyncGenerator<Review> {
  const { since, projectFolder, states } = query;
  if (!since && projectFolder === undefined && !states) return yield* recentReviews(home);
  const { chosenSummaries } = await import("./stats/choose.ts");
  const { reviews } = await chosenSummaries(home, query);
  for (const { threadId, state } of reviews) {
    const mayMatch = !states || states.includes(state) || state === "running";
    const review = mayMatch ? new Journal(home, threadId).found : null;
    if (review) yield review;
  }
}

/** Newest first. */
export async function listReviews(home: Home, query: ListQuery): Promise<ListedReview[]> {
  const { limit, resolved, states } = query;
  if (unfinishedRounds.all(home).length > 0) {
    await (await import("../round/recover.ts")).recoverAbandoned(home, resolved);
  }
  const reviews: ListedReview[] = [];
  for await (const review of candidatesFor(home, query)) {
    const entry = listed(home, review);
    if (!states || states.includes(entry.state)) reviews.push(entry);
    if (reviews.length >= limit) break;
  }
  return reviews;
}
