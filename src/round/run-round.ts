// One round, from the call to the result. Both doors come through here.

import { ClonstError, invalidInput } from "../api/error.ts";
import { advice } from "../api/hints.ts";
import type { ReviewRequest } from "../api/request.ts";
import { admit } from "../ledger/admission/admit.ts";
import { unfinishedConversations } from "../ledger/conversation/next-turn.ts";
import { INTERRUPTED } from "../ledger/conversation/retry.ts";
import { askedConversations } from "../ledger/conversation/turns.ts";
import { openedReview } from "../ledger/fold.ts";
import { cancelRequests, lockReview, unfinishedRounds } from "../store/activity.ts";
import { Journal } from "../store/journal.ts";
import { touchReview } from "../store/recent.ts";
import { removeReview } from "../store/remove.ts";
import { tryAdoption } from "./adopt.ts";
import { finishAttempt, runConversations } from "./attempt.ts";
import { deliver, type Delivery, writeReport } from "./deliver.ts";
import { openedEvent, submissionEvents, threadIdFor, unknownReview } from "./opening.ts";
import { recover, recoverAbandoned } from "./recover.ts";
import { readCall } from "./submission.ts";
import { aboutReview, busyError, type Caller, openWorkspace, type Workspace } from "./workspace.ts";

/** Records the call, and returns whether it brought nothing new. An admitted call leaves the review `running`. */
async function submit(
  space: Workspace,
  request: ReviewRequest,
  caller: Caller,
): Promise<{ repeated: boolean }> {
  const { home, journal, blobs } = space;
  if (!journal.found && request.thread_id?.trim() && !request.content && !request.target) {
    throw unknownReview(
      journal.threadId,
      "no subject is named with which to adopt it as a Codex session.",
    );
  }
  const call = await readCall(space, request, caller.cwd, (decisions) => {
    journal.append({ type: "decided", decisions });
    writeReport(home, journal.review);
  });
  const admission = admit(journal.found, call);
  const opened = journal.found ? null : openedEvent(journal.threadId, request, call, caller);
  const review = opened ? openedReview({ ...opened, at: "" }) : journal.review;
  const events = [...(opened ? [opened] : []), ...submissionEvents(space, review, call, admission)];
  if (events.length > 0) {
    blobs.save();
    if (admission.kind === "ask") unfinishedRounds.raise(home, journal.threadId);
    // Ahead of its first line too, or a kill could leave a review that no list shows.
    if (opened) touchReview(home, review);
    journal.append(...events);
    touchReview(home, journal.review);
  }
  if (admission.kind === "refused") {
    // This refusal shows the questions, so a changed context may answer them from now on.
    if (admission.error.kind === "decision_pending" && !review.collected) {
      journal.append({ type: "collected" });
    }
    writeReport(home, journal.review);
    throw admission.error;
  }
  return { repeated: admission.kind === "stored" && admission.repeated };
}

async function runLocked(
  space: Workspace,
  request: ReviewRequest,
  caller: Caller,
): Promise<Delivery> {
  const { home, journal, warnings } = space;
  const { signal, onActivity, isWaiting = () => true } = caller;
  const whileRecovering = (text: string): void => {
    caller.onRecover?.(journal.threadId);
    onActivity?.(text);
  };
  cancelRequests.lower(home, journal.threadId);
  const recovery = await recover(space, { watcher: { signal, onActivity: whileRecovering } });
  if (recovery === "running" || !isWaiting()) throw busyError();
  if (recovery === "needs_turn") throw ClonstError.from(INTERRUPTED);

  const startedAt = Date.now();
  const { repeated } = await submit(space, request, caller);
  const attempt = journal.review.running;
  if (attempt) {
    if (request.round !== undefined && request.round !== attempt.round) {
      warnings.push(
        `This is round ${attempt.round}, not ${request.round}: Clonst counts the rounds that got an answer.`,
      );
    }
    caller.onStart?.(journal.threadId);
    await tryAdoption(space, attempt, caller);
    await runConversations(space, attempt, askedConversations(attempt), caller);
    // Stopped between an answer and its follow-up: the next call goes on from there.
    if (unfinishedConversations(journal.review, attempt).length > 0) {
      throw ClonstError.from(INTERRUPTED);
    }
    await finishAttempt(space, attempt, Date.now() - startedAt);
  }
  return deliver(space, { repeated, collect: !signal.aborted && isWaiting() });
}

export async function runRound(request: ReviewRequest, caller: Caller): Promise<Delivery> {
  if (process.env.CLONST_CHILD === "1") {
    throw invalidInput(
      "Clonst starts no review from inside a reviewer.",
      advice("Do the review yourself, and give your answer."),
    );
  }
  const { home, resolved } = caller;
  const threadId = threadIdFor(request);
  const lock = await lockReview(home, threadId);
  if (!lock) throw aboutReview(busyError(), threadId);
  let journal: Journal | undefined;
  try {
    // An answer that a killed program left behind may hold findings for this round to take over.
    await recoverAbandoned(home, resolved, threadId);
    journal = new Journal(home, threadId);
    const space = openWorkspace(home, journal, resolved);
    if (caller.runTurn) space.runTurn = caller.runTurn;
    return await runLocked(space, request, caller);
  } catch (error) {
    if (journal?.found && !journal.isOnDisk) removeReview(home, journal.found);
    throw aboutReview(error, journal?.isOnDisk ? threadId : undefined);
  } finally {
    lock.release();
  }
}
