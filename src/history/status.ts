import { setTimeout as sleep } from "node:timers/promises";
import type { Standing } from "../api/status-schema.ts";
import { stateOf } from "../ledger/describe.ts";
import type { Review } from "../ledger/state.ts";
import { deliver, type Delivery } from "../round/deliver.ts";
import { recoverReview } from "../round/recover.ts";
import { aboutReview, openWorkspace, type Workspace } from "../round/workspace.ts";
import { loadConfig } from "../settings/load.ts";
import type { ResolvedConfig } from "../settings/resolve.ts";
import { cancelRequests, isReviewLocked } from "../store/activity.ts";
import type { Home } from "../store/home.ts";
import { Journal, openJournal, threadIdOf } from "../store/journal.ts";
import { appendClosed } from "./close.ts";

const POLL_MS = 100;
const CANCEL_WAIT_SECONDS = 10;

/** A review that has no result to give. */
export interface Unanswered {
  status: Standing["status"];
  review: Review;
}

interface StatusQuery {
  threadId: string;
  waitSeconds: number;
  cancel: boolean;
  /** False for a reader such as a report: the result is then still owed to the author. */
  markCollected: boolean;
}

/** Also finishes a round whose program has died, and passes a cancel on to a living one. */
async function pollRound(
  home: Home,
  { threadId, cancel }: StatusQuery,
  resolved: ResolvedConfig,
): Promise<"running" | "idle"> {
  if (isReviewLocked(home, threadId)) {
    if (cancel) cancelRequests.raise(home, threadId);
    return "running";
  }
  if (!new Journal(home, threadId).found?.running) return "idle";
  const outcome = await recoverReview(home, threadId, { cancel, resolved });
  return outcome === "running" ? "running" : "idle";
}

async function waitForRound(
  home: Home,
  query: StatusQuery,
  resolved: ResolvedConfig,
  signal: AbortSignal | undefined,
): Promise<"running" | "idle"> {
  const giveUpAt = Date.now() + 1000 * (query.cancel ? CANCEL_WAIT_SECONDS : query.waitSeconds);
  for (;;) {
    const state = await pollRound(home, query, resolved);
    if (state === "idle" || Date.now() >= giveUpAt || signal?.aborted) return state;
    await sleep(POLL_MS);
  }
}

function latest(space: Workspace, collect: boolean): Delivery | Unanswered {
  const { review } = space.journal;
  const state = stateOf(review, false);
  if (state === "closed" || state === "interrupted") return { status: state, review };
  return deliver(space, { repeated: false, collect });
}

export async function reviewStatus(
  query: StatusQuery,
  { home, signal }: { home: Home; signal?: AbortSignal },
): Promise<Delivery | Unanswered> {
  const resolved = loadConfig(home);
  const threadId = threadIdOf(query.threadId);
  const before = openJournal(home, threadId).review;
  const wasIdle = !before.running && !isReviewLocked(home, threadId);
  try {
    const round = await waitForRound(home, { ...query, threadId }, resolved, signal);
    if (round === "running") return { status: "running", review: before };
    const journal = openJournal(home, threadId);
    // A cancel that comes just too late for its round must not throw a finished review away.
    const state = stateOf(journal.review, false);
    if (query.cancel && wasIdle && state !== "done" && state !== "closed") {
      await appendClosed(home, journal);
    }
    if (query.cancel) cancelRequests.lower(home, threadId);
    return latest(openWorkspace(home, journal, resolved), query.markCollected && !signal?.aborted);
  } catch (error) {
    throw aboutReview(error, threadId);
  }
}
