// One round, from the call to the result. Both doors come through here.

import { admit } from "../review/admit.ts";
import { invalidInput } from "../review/error.ts";
import { openedReview } from "../review/fold.ts";
import type { ReviewRequest } from "../review/request.ts";
import type { ReviewResult } from "../review/result-schema.ts";
import { cancelRequests, lockReview, unfinishedRounds } from "../store/activity.ts";

import { Journal } from "../store/journal.ts";
import { touchReview } from "../store/recent.ts";
import { tryAdoption } from "./adopt.ts";
import { finishAttempt, runSeats } from "./attempt.ts";
import { deliver, writeReport } from "./deliver.ts";
import { openedEvent, submissionEvents, threadIdFor, unknownReview } from "./opening.ts";
import { recover, settleAbandoned } from "./recover.ts";
import { readCall } from "./submission.ts";
import { aboutReview, busyError, type Caller, openWorkspace, type Workspace } from "./workspace.ts";

/** Records the call, and returns whether it brought nothing new. An admitted call leaves the review `running`. */
async function submit(space: Workspace, request: ReviewRequest, caller: Caller): Promise<{ repeated: boolean }> {
  const { home, journal, blobs } = space;
  if (!journal.found && request.thread_id?.trim() && !request.content && !request.target) {
    throw unknownReview(journal.threadId, "the call brings no subject with which to adopt it as a Codex session.");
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
    journal.append(...events);
    touchReview(home, journal.review);
  }
  if (admission.kind === "refused") {
    writeReport(home, journal.review);
    throw admission.error;
  }
  return { repeated: admission.kind === "stored" && admission.repeated };
}

async function runLocked(space: Workspace, request: ReviewRequest, caller: Caller): Promise<ReviewResult> {
  const { home, journal, warnings } = space;
  const onActivity = (text: string): void => {
    caller.onStart?.(journal.threadId);
    caller.onActivity?.(text);
  };
  const watcher = { signal: caller.signal, onActivity };
  cancelRequests.lower(home, journal.threadId);
  if ((await recover(space, { watcher })) === "running") throw busyError();

  const startedAt = Date.now();
  const { repeated } = await submit(space, request, caller);
  const attempt = journal.review.running;
  if (attempt) {
    if (request.round !== undefined && request.round !== attempt.round) {
      warnings.push(
        `This is round ${attempt.round}, not ${request.round}: Clonst counts the rounds that got an answer.`,
      );
    }
    await tryAdoption(space, attempt, watcher);
    await runSeats(space, attempt, attempt.asked, watcher);
    await finishAttempt(space, attempt, Date.now() - startedAt);
  }
  return deliver(space, { repeated, collect: !caller.signal.aborted && (caller.isWaiting?.() ?? true) });
}

export async function runRound(request: ReviewRequest, caller: Caller): Promise<ReviewResult> {
  if (process.env.CLONST_CHILD === "1") {
    throw invalidInput(
      "Clonst starts no review from inside a reviewer.",
      "Do the review yourself, and give your answer.",
    );
  }
  const { home } = caller;
  const threadId = threadIdFor(request);
  const lock = await lockReview(home, threadId);
  if (!lock) throw aboutReview(busyError(), threadId);
  const sweep = settleAbandoned(home, threadId);
  let journal: Journal | undefined;
  try {
    journal = new Journal(home, threadId);
    return await runLocked(openWorkspace(home, journal), request, caller);
  } catch (error) {
    throw aboutReview(error, journal?.isOnDisk ? threadId : undefined);
  } finally {
    lock.release();
    await sweep;
  }
}
