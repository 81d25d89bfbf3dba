// What the journals say to a hook. This loads zod, so it is imported only where there may be something to say.
import { type ReviewState, stateOf } from "../review/describe.ts";
import { needsUser } from "../review/next-step.ts";
import type { Review } from "../review/state.ts";
import { isReviewLocked } from "../store/activity.ts";
import type { Home } from "../store/home.ts";
import { recentReviews } from "../store/recent.ts";
import { pathWithin } from "../subject/paths.ts";
import type { Project } from "./project.ts";

const HOUR_MS = 3_600_000;
const LOOK_BACK = 20;

/** The project's reviews that moved after `since`, newest first. Another worktree holds other work. */
export function reviewsOf(home: Home, { root, repository }: Project, since: number): Review[] {
  const found: Review[] = [];
  let read = 0;
  for (const review of recentReviews(home, { repository, folder: root })) {
    if (Date.parse(review.updatedAt) < since) break;
    const origin = review.lastAttempt?.snapshot.origin;
    if (origin?.repository ? origin.root === root : pathWithin(root, review.folder) !== null) found.push(review);
    if (++read === LOOK_BACK) break;
  }
  return found;
}

export const presentState = (home: Home, review: Review): ReviewState =>
  stateOf(review, review.running !== null && isReviewLocked(home, review.threadId));

export const awaitsUser = (review: Review): boolean =>
  !review.closed && !review.running && review.rounds.length > 0 && needsUser(review);

/** Quota belongs to the account, so the latest review of any project tells. */
function isQuotaOut(home: Home): boolean {
  let read = 0;
  for (const { failure, running, updatedAt } of recentReviews(home)) {
    if (failure?.kind === "quota_exhausted") {
      return Date.now() < (failure.retry_at ? Date.parse(failure.retry_at) : Date.parse(updatedAt) + HOUR_MS);
    }
    if ((!failure && !running) || ++read === LOOK_BACK) break;
  }
  return false;
}

/** Whether a reminder would ask for what the author cannot do now. A review abandoned days ago holds nothing. */
export function mustHold(home: Home, project: Project, startedAt: number): boolean {
  const recent = reviewsOf(home, project, Math.min(startedAt, Date.now() - 24 * HOUR_MS));
  return recent.some((review) => presentState(home, review) === "running" || awaitsUser(review)) || isQuotaOut(home);
}
