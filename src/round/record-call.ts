// Reads a call, has it admitted, and writes it to the journal.

import type { ReviewRequest } from "../api/request.ts";
import { remember } from "../decisions/remember.ts";
import { type Admission, admit } from "../ledger/admission/admit.ts";
import type { ReviewEvent } from "../ledger/events.ts";
import { openedReview } from "../ledger/fold.ts";
import { unfinishedRounds } from "../store/activity.ts";
import { touchReview } from "../store/recent.ts";
import { writeReport } from "./deliver.ts";
import { openedEvent, submissionEvents, unknownReview } from "./opening.ts";
import { readCall, type ReadCall, type Recorder } from "./submission.ts";
import type { Caller, Workspace } from "./workspace.ts";

interface AdmittedCall {
  request: ReviewRequest;
  caller: Caller;
  call: ReadCall;
  admission: Admission;
}

function appendCall(space: Workspace, { request, caller, call, admission }: AdmittedCall): void {
  const { home, journal, blobs } = space;
  const opened = journal.found ? null : openedEvent(journal.threadId, request, call, caller);
  const review = opened ? openedReview({ ...opened, at: "" }) : journal.review;
  const events = submissionEvents(review, call, admission);
  if (events.length === 0) return;

  blobs.save();
  if (admission.kind === "ask") unfinishedRounds.raise(home, journal.threadId);
  if (opened) {
    // The index learns of it first, or a kill could leave a review that no list shows.
    touchReview(home, review);
    events.unshift(opened);
  }
  journal.append(...events);
  touchReview(home, journal.review);
}

function recorderFor({ home, journal, warnings }: Workspace): Recorder {
  function record(event: ReviewEvent): void {
    journal.append(event);
    writeReport(home, journal.review);
  }
  return {
    record,
    async remember(ids) {
      const remembered = await remember(home, journal.review, ids);
      for (const event of remembered.events) record(event);
      warnings.push(...remembered.warnings);
    },
  };
}

/** A call that is worth a round leaves the review `running`. `repeated` says that it brought nothing new. */
export async function recordCall(
  space: Workspace,
  request: ReviewRequest,
  caller: Caller,
): Promise<{ repeated: boolean }> {
  const { home, journal } = space;
  const namesUnknownReview = !journal.found && Boolean(request.thread_id?.trim());
  if (namesUnknownReview && !request.content && !request.target) {
    const why = "no subject is named with which to adopt it as a Codex session.";
    throw unknownReview(journal.threadId, why);
  }
  const call = await readCall(space, request, caller, recorderFor(space));
  const admission = admit(journal.found, call);
  appendCall(space, { request, caller, call, admission });
  if (admission.kind !== "refused") {
    return { repeated: admission.kind === "stored" && admission.repeated };
  }

  // This refusal shows the questions, so a changed context may answer them from now on.
  if (admission.error.kind === "decision_pending" && !journal.review.collected) {
    journal.append({ type: "collected" });
  }
  writeReport(home, journal.review);
  throw admission.error;
}
