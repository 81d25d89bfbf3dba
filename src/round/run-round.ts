// One round, from the call to the result. Both doors come through here.

import { ClonstError, invalidInput } from "../api/error.ts";
import { advice } from "../api/hints.ts";
import type { ReviewRequest } from "../api/request.ts";
import { unfinishedConversations } from "../ledger/conversation/next-turn.ts";
import { INTERRUPTED } from "../ledger/conversation/retry.ts";
import { askedConversations } from "../ledger/conversation/turns.ts";
import type { Attempt } from "../ledger/state.ts";
import { cancelRequests, lockReview } from "../store/activity.ts";
import { Journal } from "../store/journal.ts";
import { removeReview } from "../store/remove.ts";
import { tryAdoption } from "./adopt.ts";
import { finishAttempt, runConversations } from "./attempt.ts";
import { deliver, type Delivery } from "./deliver.ts";
import { reviewBegunBy } from "./killed-call.ts";
import { threadIdFor } from "./opening.ts";
import { recordCall } from "./record-call.ts";
import { recover, recoverAbandoned } from "./recover.ts";
import { aboutReview, busyError, type Caller, openWorkspace, type Workspace } from "./workspace.ts";

const GOES_ON_WARNING = "The same call was interrupted before, so its review goes on.";

const isWaiting = (caller: Caller): boolean => caller.isWaiting?.() ?? true;

/** Finishes a round that a killed program left behind. Throws where that cannot be done now. */
async function finishEarlierRound(space: Workspace, caller: Caller): Promise<void> {
  const onActivity = (text: string): void => {
    caller.onRecover?.(space.journal.threadId);
    caller.onActivity?.(text);
  };
  const recovery = await recover(space, { watcher: { signal: caller.signal, onActivity } });
  if (recovery === "running" || !isWaiting(caller)) throw busyError();
  if (recovery === "needs_turn") throw ClonstError.from(INTERRUPTED);
}

async function askReviewers(space: Workspace, attempt: Attempt, caller: Caller): Promise<void> {
  caller.onStart?.(space.journal.threadId);
  await tryAdoption(space, attempt, caller);
  await runConversations(space, attempt, askedConversations(attempt), caller);
  // A conversation that was stopped between two turns stays open, and the next call goes on with it.
  const unfinished = unfinishedConversations(space.journal.review, attempt);
  if (unfinished.length > 0) throw ClonstError.from(INTERRUPTED);
}

async function runLocked(
  space: Workspace,
  request: ReviewRequest,
  caller: Caller,
): Promise<Delivery> {
  const { home, journal, warnings } = space;
  cancelRequests.lower(home, journal.threadId);
  await finishEarlierRound(space, caller);

  const startedAt = Date.now();
  const { repeated } = await recordCall(space, request, caller);
  const attempt = journal.review.running;
  if (attempt) {
    if (request.round !== undefined && request.round !== attempt.round) {
      warnings.push(
        `This is round ${attempt.round}, not ${request.round}: Clonst counts the rounds that got an answer.`,
      );
    }
    await askReviewers(space, attempt, caller);
    await finishAttempt(space, attempt, Date.now() - startedAt);
  }
  return deliver(space, { repeated, collect: !caller.signal.aborted && isWaiting(caller) });
}

export async function runRound(given: ReviewRequest, caller: Caller): Promise<Delivery> {
  if (process.env.CLONST_CHILD === "1") {
    throw invalidInput(
      "Clonst starts no review from inside a reviewer.",
      advice("Do the review yourself, and give your answer."),
    );
  }
  const { home, resolved } = caller;
  const begun = await reviewBegunBy(given, caller);
  const request = begun === null ? given : { ...given, thread_id: begun };
  const threadId = threadIdFor(request);
  const lock = await lockReview(home, threadId);
  if (!lock) throw aboutReview(busyError(), threadId);
  let journal: Journal | undefined;
  try {
    // An answer that a killed program left behind may hold findings for this round to take over.
    await recoverAbandoned(home, resolved, threadId);
    journal = new Journal(home, threadId);
    const space = openWorkspace(home, journal, resolved);
    if (begun !== null) space.warnings.push(GOES_ON_WARNING);
    if (caller.runTurn) space.runTurn = caller.runTurn;
    return await runLocked(space, request, caller);
  } catch (error) {
    if (journal?.found && !journal.isOnDisk) removeReview(home, journal.found);
    throw aboutReview(error, journal?.isOnDisk ? threadId : undefined);
  } finally {
    lock.release();
  }
}
