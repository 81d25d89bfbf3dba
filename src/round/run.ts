// One round, from the call to the result. Both doors come through here.
import { rmSync } from "node:fs";
import { admit } from "../review/admit.ts";
import { invalidInput } from "../review/error.ts";
import { openedReview } from "../review/fold.ts";
import type { ReviewRequest } from "../review/request.ts";
import type { ReviewResult } from "../review/result-schema.ts";
import { cancelRequests, lockReview, unfinishedRounds } from "../store/activity.ts";
import { rawFolder } from "../store/home.ts";
import { Journal } from "../store/journal.ts";
import { touchReview } from "../store/recent.ts";
import { finishAttempt, runSeats } from "./attempt.ts";
import { deliver, writeReport } from "./deliver.ts";
import { openedEvent, submissionEvents, threadIdFor, unknownReview } from "./opening.ts";
import { recover, settleAbandoned } from "./recover.ts";
import { checkCall, readCall } from "./submission.ts";
import { aboutReview, busyError, type Caller, openWorkspace, type Workspace } from "./workspace.ts";

/** Records the call, and returns whether it brought nothing new. An admitted call leaves the review `running`. */
async function submit(space: Workspace, request: ReviewRequest, caller: Caller): Promise<{ repeated: boolean }> {
  const { home, journal, blobs } = space;
  if (!journal.found && request.thread_id?.trim() && !request.content && !request.target) {
    throw unknownReview(journal.threadId, "the call brings no subject with which to adopt it as a Codex session.");
  }
  const checked = await checkCall(space, request);
  // The user's word is kept even where the round is then refused.
  if (checked.decisions.length > 0) {
    journal.append({ type: "decided", decisions: checked.decisions });
    writeReport(home, journal.review);
  }
  const call = await readCall(space, checked, caller.cwd);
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
  if (admission.kind === "refused") throw admission.error;
  return { repeated: admission.kind === "stored" && admission.repeated };
}

/** An id that neither Clonst nor Codex knows leaves nothing behind. */
function refuseFailedAdoption({ home, journal }: Workspace): void {
  const { adoptedAtRound, rounds, failure, turns, threadId } = journal.review;
  const lost = turns.some(({ session, end }) => session === threadId && end?.retry_in_new_session);
  if (adoptedAtRound === null || rounds.length > 0 || !lost) return;
  rmSync(journal.path);
  rmSync(rawFolder(home, threadId), { recursive: true, force: true });
  throw unknownReview(threadId, `Codex cannot resume a session with that id: ${failure?.message}`);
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
    await runSeats(space, attempt, attempt.asked, watcher);
    await finishAttempt(space, attempt, Date.now() - startedAt);
    refuseFailedAdoption(space);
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
