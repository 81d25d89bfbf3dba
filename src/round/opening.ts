// The events that a call adds before any reviewer starts.

import { randomUUID } from "node:crypto";
import { invalidInput } from "../api/error.ts";
import type { ReviewRequest } from "../api/request.ts";
import type { Admission } from "../ledger/admission/admit.ts";
import type { ReviewEvent } from "../ledger/events.ts";
import { inheritanceWarning, inheritedEvent } from "../ledger/rules/inherit.ts";
import { nextRoundNumber, type Review } from "../ledger/state.ts";
import { threadIdOf } from "../store/journal.ts";
import { localMinute } from "../text/time.ts";
import { changesIn } from "./remembered-settings.ts";
import type { ReadCall } from "./submission.ts";
import type { Caller } from "./workspace.ts";

const DEFAULT_ADOPTED_ROUND = 2;

export const threadIdFor = ({ thread_id }: ReviewRequest): string =>
  thread_id?.trim() ? threadIdOf(thread_id) : randomUUID();

/** The end of a UUID is random in every version of it. Codex's begin with the time. */
const shortId = (threadId: string): string => threadId.slice(-8);

export const unknownReview = (threadId: string, why: string): Error =>
  invalidInput(`There is no review ${threadId}, and ${why}`, {
    kind: "check_review_id",
    argument: "thread_id",
  });

/** A thread_id that has no journal is tried as a Codex session. */
export function openedEvent(
  threadId: string,
  request: ReviewRequest,
  call: ReadCall,
  caller: Caller,
): Extract<ReviewEvent, { type: "opened" }> {
  const adopts = Boolean(request.thread_id?.trim());
  if (adopts && !call.panel.includes("codex")) {
    throw unknownReview(threadId, "only a session of Codex can be adopted.");
  }
  if (adopts && call.snapshot.parts) {
    throw unknownReview(threadId, "a review in parts cannot adopt a session of Codex.");
  }
  const localDate = localMinute(new Date()).slice(0, 10);
  return {
    type: "opened",
    thread_id: threadId,
    report_id: `${localDate}-${shortId(threadId)}`,
    author: caller.author,
    folder: caller.cwd,
    adopted_at_round: adopts ? (request.round ?? DEFAULT_ADOPTED_ROUND) : null,
  };
}

function submittedEvent(review: Review, call: ReadCall, admission: Admission): ReviewEvent | null {
  const settings = changesIn(call.settings, review.settings);
  const { notes } = admission;
  const differs = Object.keys(settings).length > 0 || call.inputs !== review.submittedInputs;
  const retriesFailure = review.failure !== null && admission.kind !== "refused";
  if (!differs && notes === null && !review.closed && !retriesFailure) return null;
  return { type: "submitted", settings, notes, inputs: call.inputs };
}

/** Also for a refused call, so that the author need not send its revision again. */
export function submissionEvents(
  review: Review,
  call: ReadCall,
  admission: Admission,
): ReviewEvent[] {
  const submitted = submittedEvent(review, call, admission);
  const events = submitted ? [submitted] : [];
  if (admission.kind !== "ask") return events;

  const warnings = [...call.warnings];
  if (call.inherited?.length) {
    events.push(inheritedEvent(review, call.inherited));
    warnings.push(inheritanceWarning(review, call.inherited));
  }
  const { conversations, retry } = admission;
  events.push({
    type: "round_started",
    round: retry ? nextRoundNumber(review) - 1 : nextRoundNumber(review),
    retry,
    inputs: call.inputs,
    yardstick: call.yardstick,
    snapshot: call.snapshot,
    plan_blob: call.plan_blob,
    background: call.background,
    project: call.project,
    standing_decisions: call.standing_decisions,
    shared_deny_read: call.shared_deny_read,
    shared_exclude: call.shared_exclude,
    changed_outside: call.outdated?.outside,
    language: call.language,
    panel: call.panel,
    asked: [...new Set(conversations.map(({ seat }) => seat))],
    conversations: call.snapshot.parts ? conversations : undefined,
    checkpoint_every: call.checkpoint_every,
    warnings,
  });
  return events;
}
