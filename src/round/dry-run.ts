import type { ReviewRequest } from "../api/request.ts";
import { admit } from "../ledger/admission/admit.ts";
import { askedConversations } from "../ledger/conversation/turns.ts";
import type { ReviewEvent } from "../ledger/events.ts";
import { applyEvent, openedReview } from "../ledger/fold.ts";
import { Journal } from "../store/journal.ts";
import { accessFor } from "./access.ts";
import { openedEvent, submissionEvents, threadIdFor } from "./opening.ts";
import { buildPrompt } from "./prompt.ts";
import { NO_RECORDER, readCall } from "./submission.ts";
import { type Caller, openWorkspace } from "./workspace.ts";

export interface DryRun {
  /** Empty where the call would start no reviewer. */
  prompts: { reviewer: string; part?: number; prompt: string }[];
  warnings: string[];
}

/** What a call would send. Its events reach the fold in memory, and nothing is written. */
export async function dryRun(request: ReviewRequest, caller: Caller): Promise<DryRun> {
  const journal = new Journal(caller.home, threadIdFor(request));
  const space = openWorkspace(caller.home, journal, caller.resolved);
  const at = new Date().toISOString();
  const call = await readCall(space, request, caller, {
    ...NO_RECORDER,
    record: (event) => applyEvent(journal.review, { ...event, at }),
  });
  const admission = admit(journal.found, call);
  if (admission.kind === "refused") throw admission.error;
  const review =
    journal.found ?? openedReview({ ...openedEvent(journal.threadId, request, call, caller), at });
  const events: ReviewEvent[] = submissionEvents(review, call, admission);
  for (const event of events) applyEvent(review, { ...event, at });
  const attempt = admission.kind === "ask" ? review.running : null;
  const warnings = [...space.warnings, ...(attempt ?? call).warnings];
  if (!attempt) return { prompts: [], warnings };

  const prompts = askedConversations(attempt).map(async (conversation) => {
    const reviewer = conversation.seat;
    const { access } = await accessFor(space, attempt, reviewer);
    const plan = { ...conversation, reviewer, access, ask: { purpose: "review" } } as const;
    const { text } = await buildPrompt(space, review, attempt, plan);
    return { reviewer, part: conversation.part ?? undefined, prompt: text };
  });
  return { prompts: await Promise.all(prompts), warnings };
}
