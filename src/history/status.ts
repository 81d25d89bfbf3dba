import { setTimeout as sleep } from "node:timers/promises";
import type { ReviewResult } from "../api/result-schema.ts";
import type { Standing } from "../api/status-schema.ts";
import { stateOf } from "../ledger/describe.ts";
import { nextRoundNumber, type Review } from "../ledger/state.ts";
import { deliver, writeReport } from "../round/deliver.ts";
import { settle } from "../round/recover.ts";
import { aboutReview, busyError, type Caller, openWorkspace } from "../round/workspace.ts";
import { cancelRequests, isReviewLocked, lockReview } from "../store/activity.ts";
import type { Home } from "../store/home.ts";
import { Journal, openJournal, threadIdOf } from "../store/journal.ts";

const POLL_MS = 100;
const CANCEL_WAIT_SECONDS = 10;

const NEXT_ACTIONS: Record<Standing["status"], string> = {
  running:
    "The reviewer is still at work, and nothing is approved yet. Call clonst_status with thread_id and wait_seconds to collect the result.",
  interrupted:
    "The round did not finish, and nothing is lost. Call clonst_review with thread_id alone to go on.",
  closed:
    "The review is closed unapproved: tell the user so. A clonst_review call with thread_id opens it again.",
};

export function standingOf(status: Standing["status"], review: Review): Standing {
  const round = review.running?.round ?? nextRoundNumber(review) - Number(status === "closed");
  return {
    status,
    thread_id: review.threadId,
    round,
    consensus: false,
    next_action: NEXT_ACTIONS[status],
  };
}

async function isRunning(home: Home, threadId: string, cancel: boolean): Promise<boolean> {
  if (isReviewLocked(home, threadId)) {
    if (cancel) cancelRequests.raise(home, threadId);
    return true;
  }
  return new Journal(home, threadId).found?.running
    ? (await settle(home, threadId, cancel)) === "running"
    : false;
}

async function close(home: Home, journal: Journal): Promise<void> {
  const lock = await lockReview(home, journal.threadId);
  if (!lock) throw busyError();
  try {
    journal.append({ type: "closed" });
    writeReport(home, journal.review);
  } finally {
    lock.release();
  }
}

function latest(home: Home, journal: Journal, signal: AbortSignal): ReviewResult | Standing {
  const { review } = journal;
  const state = stateOf(review, false);
  if (state === "closed" || state === "interrupted") return standingOf(state, review);
  return deliver(openWorkspace(home, journal), { repeated: false, collect: !signal.aborted });
}

export async function reviewStatus(
  query: { threadId: string; waitSeconds: number; cancel: boolean },
  { home, signal }: Pick<Caller, "home" | "signal">,
): Promise<ReviewResult | Standing> {
  const threadId = threadIdOf(query.threadId);
  const before = openJournal(home, threadId).review;
  const wasIdle = !before.running && !isReviewLocked(home, threadId);
  try {
    const giveUpAt = Date.now() + 1000 * (query.cancel ? CANCEL_WAIT_SECONDS : query.waitSeconds);
    while (await isRunning(home, threadId, query.cancel)) {
      if (Date.now() >= giveUpAt || signal.aborted) return standingOf("running", before);
      await sleep(POLL_MS);
    }
    const journal = openJournal(home, threadId);
    // A cancel that comes just too late for its round must not throw a finished review away.
    const state = stateOf(journal.review, false);
    if (query.cancel && wasIdle && state !== "done" && state !== "closed") {
      await close(home, journal);
    }
    if (query.cancel) cancelRequests.lower(home, threadId);
    return latest(home, journal, signal);
  } catch (error) {
    throw aboutReview(error, threadId);
  }
}
