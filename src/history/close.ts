// Gives up a review. Its findings stay as they are: only a ruling or a waiver lifts one.

import { invalidInput } from "../api/error.ts";
import { projectRoot, reviewsIn } from "../approvals/index/in-project.ts";
import { openIndex } from "../approvals/index/open.ts";
import { readStoredReview } from "../approvals/unreadable.ts";
import { stateOf } from "../ledger/describe.ts";
import { openFindings, openQuestions, type Review } from "../ledger/state.ts";
import { writeReport } from "../round/deliver.ts";
import { recoverReview } from "../round/recover.ts";
import { busyError } from "../round/workspace.ts";
import { loadConfig } from "../settings/load.ts";
import { lockReview } from "../store/activity.ts";
import { dismiss } from "../store/dismissed.ts";
import type { Home } from "../store/home.ts";
import { type Journal, openJournal } from "../store/journal.ts";
import { findThreadId } from "./find.ts";

export interface Closing {
  thread_id: string;
  /** `done` is left as it is, so that its approval is kept. */
  state: "closed" | "done";
  /** The ids of its findings that are still open. */
  open_findings: string[];
  /** Whether `clonst check` now goes on without what could not be read of it. */
  unreadable: boolean;
}

export async function appendClosed(home: Home, journal: Journal): Promise<void> {
  const lock = await lockReview(home, journal.threadId);
  if (!lock) throw busyError();
  try {
    journal.append({ type: "closed" });
    writeReport(home, journal.review);
  } finally {
    lock.release();
  }
}

/** Keeps what a killed program's reviewer had answered, and starts no further turn. */
async function finishInterruptedRound(home: Home, threadId: string): Promise<void> {
  const resolved = loadConfig(home);
  const recovery = await recoverReview(home, threadId, { cancel: false, resolved });
  if (recovery === "running") {
    throw invalidInput(`Review ${threadId} is still running.`, { kind: "round_running" });
  }
  if (recovery === "needs_turn") await recoverReview(home, threadId, { cancel: true, resolved });
}

/** With a question open, a review covers nothing, even where the reviewer agreed. */
const isFinished = (review: Review): boolean =>
  stateOf(review, false) === "done" && openQuestions(review).length === 0;

/** `typed` is a thread id, its start, or a report id. */
export async function closeReview(home: Home, typed: string): Promise<Closing> {
  const threadId = findThreadId(home, typed);
  const { record, unreadable } = readStoredReview(home, threadId);
  if (unreadable && !record) {
    dismiss(home, threadId);
    return { thread_id: threadId, state: "closed", open_findings: [], unreadable: true };
  }

  if (record?.review.running) await finishInterruptedRound(home, threadId);
  const journal = openJournal(home, threadId);
  const { review } = journal;
  if (!review.closed && !isFinished(review)) await appendClosed(home, journal);
  if (unreadable) dismiss(home, threadId);
  return {
    thread_id: threadId,
    state: review.closed ? "closed" : "done",
    open_findings: openFindings(review).map(({ id }) => id),
    unreadable: unreadable !== null,
  };
}

/** The thread id of the latest unfinished review in the project at `cwd`. */
export async function latestUnfinished(home: Home, cwd: string): Promise<string> {
  const root = await projectRoot(home, cwd);
  const latest = reviewsIn(await openIndex(home), root).find(
    ({ unfinished }) => unfinished !== null,
  );
  if (latest) return latest.threadId;
  throw invalidInput(`${root} has no unfinished review. To close another, give its id.`, {
    kind: "list_reviews",
  });
}
