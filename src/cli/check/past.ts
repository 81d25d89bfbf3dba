// Opens the past reviews for a command that decides what is covered.

import type { NotedStep } from "../../approvals/notes/format.ts";
import { PastReviews } from "../../approvals/past-reviews.ts";
import type { Worktree } from "../../approvals/repository/known.ts";
import type { ResolvedConfig } from "../../settings/resolve.ts";
import { unfinishedRounds } from "../../store/activity.ts";
import type { Home } from "../../store/home.ts";

/** A killed program may have left an answer on disk whose findings are in no journal yet. */
async function finishAbandonedRounds(home: Home, resolved: ResolvedConfig): Promise<void> {
  if (unfinishedRounds.all(home).length === 0) return;
  const { recoverAbandoned } = await import("../../round/recover.ts");
  await recoverAbandoned(home, resolved);
}

export async function openPastReviews(
  home: Home,
  resolved: ResolvedConfig,
  { worktree, noted }: { worktree: Worktree | null; noted?: NotedStep[] | undefined },
): Promise<PastReviews> {
  await finishAbandonedRounds(home, resolved);
  return PastReviews.open(home, worktree, { noted });
}
