// The events that a call adds before any reviewer starts.

import { randomUUID } from "node:crypto";
import { invalidInput } from "../api/error.ts";
import type { ReviewRequest } from "../api/request.ts";
import type { Admission } from "../ledger/admit.ts";
import type { ReviewEvent } from "../ledger/events.ts";
import { inheritanceWarning, inheritedEvent } from "../ledger/rules/inherit.ts";
import { nextRoundNumber, type Review } from "../ledger/state.ts";
import { threadIdOf } from "../store/journal.ts";
import { localMinute } from "../text/time.ts";
import { changesIn } from "./remembered-settings.ts";
import type { ReadCall } from "./submission.ts";
import type { Caller, Workspace } from "./workspace.ts";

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

/** Also for a refused call, so that the author need not send its revision again. */
export function submissionEvents(
  { config }: Workspace,
  review: Review,
  call: ReadCall,
  admission: Admission,
): ReviewEvent[] {
  const settings = changesIn(call.settings, review.settings);
  const differs =
    Object.keys(settings).length > 0 ||
    admission.notes !== null ||
    call.inputs !== review.submittedInputs;
  const revives = review.closed || (review.failure !== null && admission.kind !== "refused");
  const events: ReviewEvent[] =
    differs || revives
      ? [{ type: "submitted", settings, notes: admission.notes, inputs: call.inputs }]
      : [];
  if (admission.kind !== "ask") return events;
  const { inputs, snapshot, plan_blob, language, panel, inherited = [] } = call;
  const warnings = [...call.warnings];
  if (inherited.length > 0) {
    events.push(inheritedEvent(review, inherited));
    warnings.push(inheritanceWarning(review, inherited));
  }
  const { asked, retry } = admission;
  const round = nextRoundNumber(review) - Number(retry);
  const checkpoint_every = config.suggested_max_rounds;
  const start = {
    round,
    retry,
    inputs,
    snapshot,
    plan_blob,
    background: call.background,
    project: call.project,
    language,
    panel,
    asked,
    checkpoint_every,
    warnings,
  };
  return [...events, { type: "round_started", ...start }];
}
