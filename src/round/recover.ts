// Finishes a round whose program died, from what its reviewers left on disk.

import { statSync } from "node:fs";
import { unfinishedConversations } from "../ledger/conversation/next-turn.ts";
import type { Attempt } from "../ledger/state.ts";
import { endTurn, recoverTurn } from "../reviewers/recover.ts";
import { turnFiles } from "../reviewers/turn-files.ts";
import type { ResolvedConfig } from "../settings/resolve.ts";
import { isReviewLocked, lockReview, unfinishedRounds } from "../store/activity.ts";
import type { Home } from "../store/home.ts";
import { Journal } from "../store/journal.ts";
import { isThreadId } from "../store/thread-ids.ts";
import { finishAttempt, runConversations } from "./attempt.ts";
import { writeReport } from "./deliver.ts";
import { recordTurnEnd, turnFolder, turnFor } from "./turn.ts";
import { openWorkspace, type Watcher, type Workspace } from "./workspace.ts";

export type Recovery =
  | "finished"
  /** A reviewer is still at work. */
  | "running"
  /** A reviewer's reply calls for one more turn, which was not started or was stopped. */
  | "needs_turn";

/** How long the attempt had really been at work, however long ago its program died. */
function workedMs(space: Workspace, attempt: Attempt): number {
  const lastOutput = attempt.turns.map(
    (turn) =>
      statSync(turnFiles(turnFolder(space, turn)).stdout, { throwIfNoEntry: false })?.mtimeMs ?? 0,
  );
  return Math.max(0, Math.max(...lastOutput) - Date.parse(attempt.startedAt));
}

/** Needs the review's lock. With a `watcher`, it may start the follow-up that a recovered answer is owed. */
export async function recover(
  space: Workspace,
  options: { watcher?: Watcher; cancel?: boolean } = {},
): Promise<Recovery> {
  const review = space.journal.found;
  const attempt = review?.running;
  if (!review || !attempt) return "finished";
  for (const start of attempt.turns.filter(({ end }) => !end)) {
    const turn = turnFor(space, start, "");
    if (options.cancel) endTurn(turn.folder);
    const outcome = await recoverTurn(turn);
    if (outcome === "running") continue;
    await recordTurnEnd(space, attempt, start, outcome, { recovered: true });
  }
  if (attempt.turns.some(({ end }) => !end)) return "running";

  const worked = workedMs(space, attempt);
  const resumedAt = Date.now();
  if (options.watcher) {
    const unfinished = unfinishedConversations(review, attempt);
    await runConversations(space, attempt, unfinished, options.watcher);
  }
  const needsTurn = unfinishedConversations(review, attempt).length > 0;
  if (needsTurn && !options.cancel) return "needs_turn";
  await finishAttempt(space, attempt, worked + Date.now() - resumedAt);
  writeReport(space.home, review);
  return "finished";
}

/** Recovers without starting a model. `running` also where another program holds the review. */
export async function recoverReview(
  home: Home,
  threadId: string,
  { cancel, resolved }: { cancel: boolean; resolved: ResolvedConfig },
): Promise<Recovery> {
  const lock = await lockReview(home, threadId, 0);
  if (!lock) return "running";
  try {
    const space = openWorkspace(home, new Journal(home, threadId), resolved);
    const recovery = await recover(space, { cancel });
    if (recovery !== "running") unfinishedRounds.lower(home, threadId);
    return recovery;
  } finally {
    lock.release();
  }
}

/** Finishes what killed programs left behind, which ends any reviewer that is past its deadline. */
export async function recoverAbandoned(
  home: Home,
  resolved: ResolvedConfig,
  except?: string,
): Promise<void> {
  const abandoned = unfinishedRounds
    .all(home)
    .filter((id) => id !== except && isThreadId(id) && !isReviewLocked(home, id));
  // Another review's trouble is reported when that review is asked for.
  await Promise.allSettled(
    abandoned.map((id) => recoverReview(home, id, { cancel: false, resolved })),
  );
}
