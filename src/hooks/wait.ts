// When a reminder would ask for what the author cannot do now.

import type { IndexEntry } from "../approvals/index/entry.ts";
import { reviewsIn } from "../approvals/index/in-project.ts";
import type { ReviewIndex } from "../approvals/index/open.ts";
import { isReviewLocked } from "../store/activity.ts";
import type { Home } from "../store/home.ts";

const DAY_MS = 86_400_000;

export const isRunning = (home: Home, { threadId, unfinished }: IndexEntry): boolean =>
  unfinished?.kind === "in_round" && isReviewLocked(home, threadId);

/** Quota belongs to the account, so the latest review of any project tells. */
function isQuotaOut({ entries }: ReviewIndex): boolean {
  const latest = entries.find(({ quotaBackAt }) => quotaBackAt !== null);
  return Date.now() < (latest?.quotaBackAt ?? 0);
}

export function mustWait(
  home: Home,
  index: ReviewIndex,
  conversation: { root: string; startedAt: number },
): boolean {
  if (isQuotaOut(index)) return true;
  // A review that was abandoned days ago must not silence the hooks for good.
  const since = Math.min(conversation.startedAt, Date.now() - DAY_MS);
  return reviewsIn(index, conversation.root)
    .filter(({ updatedAt }) => updatedAt >= since)
    .some((review) => review.unfinished?.kind === "awaits_user" || isRunning(home, review));
}
