// One try at a round: its conversations run side by side, and then its outcome is recorded.

import { setMaxListeners } from "node:events";
import type { Conversation } from "../ledger/outcome.ts";
import { decideRound } from "../ledger/rules/decide-round.ts";
import type { Attempt } from "../ledger/state.ts";
import { cancelRequests, unfinishedRounds } from "../store/activity.ts";
import { unlessMissing } from "../store/blobs.ts";
import { changedSince } from "../subject/changed-since.ts";
import { loadSnapshot } from "../subject/snapshot.ts";
import { runConversation } from "./conversation.ts";
import { namedAgainIn, placesIn } from "./places.ts";
import type { Watcher, Workspace } from "./workspace.ts";

const WATCH_INTERVAL_MS = 100;

/** Aborts when the caller does, when any process asks to cancel, or when the review is purged. */
function watchForStop({ home, journal }: Workspace, signal: AbortSignal): AbortController {
  const stop = new AbortController();
  const look = (): void => {
    const isCancelled = signal.aborted || cancelRequests.has(home, journal.threadId);
    if (isCancelled || !journal.isOnDisk) stop.abort();
  };
  const timer = setInterval(look, WATCH_INTERVAL_MS);
  signal.addEventListener("abort", look);
  stop.signal.addEventListener("abort", () => {
    clearInterval(timer);
    signal.removeEventListener("abort", look);
  });
  look();
  return stop;
}

/**
 * The reviewers work side by side, each on a few parts at a time.
 * Where one conversation cannot write its journal, the others are stopped too.
 */
export async function runConversations(
  space: Workspace,
  attempt: Attempt,
  conversations: readonly Conversation[],
  { signal, onActivity }: Watcher,
): Promise<void> {
  if (space.refusal && conversations.length > 0) throw space.refusal;
  const fallbacks = space.config.fallback_reviewers;
  const stop = watchForStop(space, signal);
  // Every running turn listens to it.
  setMaxListeners(0, stop.signal);
  const watcher = { signal: stop.signal, onActivity };
  const errors: unknown[] = [];
  async function workThrough(queue: Conversation[]): Promise<void> {
    try {
      for (let next = queue.shift(); next; next = queue.shift()) {
        await runConversation(space, attempt, next, fallbacks, watcher);
      }
    } catch (error) {
      errors.push(error);
      stop.abort();
    }
  }
  const workers = attempt.panel.flatMap((seat) => {
    const queue = conversations.filter((conversation) => conversation.seat === seat);
    return Array.from({ length: space.config.parallel_parts }, () => workThrough(queue));
  });
  await Promise.all(workers);
  // This also ends the watch.
  stop.abort();
  if (errors.length > 0) throw errors[0];
}

async function editedMeanwhile({ blobs }: Workspace, attempt: Attempt): Promise<string[]> {
  if (!attempt.snapshot.origin || !attempt.turns.some(({ end }) => end?.reading)) return [];
  const snapshot = unlessMissing(() => loadSnapshot(blobs, attempt.snapshot.key));
  return snapshot ? changedSince(snapshot) : [];
}

export async function finishAttempt(
  space: Workspace,
  attempt: Attempt,
  milliseconds: number,
): Promise<void> {
  const { home, journal, blobs } = space;
  const changed = await editedMeanwhile(space, attempt);
  const places = placesIn(attempt, { review: journal.review, blobs }, namedAgainIn(attempt));
  journal.append({
    type: "round_finished",
    seconds: Math.max(0, Math.round(milliseconds)) / 1000,
    changed_since: changed,
    outcome: decideRound(journal.review, attempt, places),
  });
  unfinishedRounds.lower(home, journal.threadId);
}
