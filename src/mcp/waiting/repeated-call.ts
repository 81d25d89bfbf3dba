// Recognises a call that the author repeats because the client's time limit cut it off.

import type { ReviewRequest } from "../../api/request.ts";
import { NO_RECORDER, readCall } from "../../round/submission.ts";
import { openWorkspace } from "../../round/workspace.ts";
import type { ResolvedConfig } from "../../settings/resolve.ts";
import type { Home } from "../../store/home.ts";
import { openJournal } from "../../store/journal.ts";
import { findTimedOutCalls, noteTimedOutCall } from "../../store/timed-out-calls.ts";
import { sha256 } from "../../text/hash.ts";

/** An author may well shorten the wait when it repeats a call, so the wait is left out. */
export const callHash = (request: ReviewRequest): string =>
  sha256(JSON.stringify([process.cwd(), { ...request, wait_seconds: undefined }]));

export function rememberCall(home: Home, call: string, threadId: string): void {
  const { lastAttempt } = openJournal(home, threadId).review;
  if (lastAttempt === null) return;
  noteTimedOutCall(home, threadId, { call, round_started_at: lastAttempt.startedAt });
}

/** Whether that round is still the latest, is uncollected, and is about the subject as it is now. */
async function isStillOwed(
  home: Home,
  resolved: ResolvedConfig,
  threadId: string,
  startedAt: string,
): Promise<boolean> {
  const journal = openJournal(home, threadId);
  const { lastAttempt, running, failure, collected, closed } = journal.review;
  if (lastAttempt?.startedAt !== startedAt || closed) return false;
  if (collected && !running && !failure) return false;
  // The review remembers the call's arguments, so its id alone reads the same subject again.
  const space = openWorkspace(home, journal, resolved);
  const now = await readCall(space, { thread_id: threadId }, { cwd: process.cwd() }, NO_RECORDER);
  return now.inputs === lastAttempt.inputs;
}

/** The review whose latest round answers this call. Null for a call that needs a round of its own. */
export async function reviewOwedTo(
  home: Home,
  resolved: ResolvedConfig,
  call: string,
): Promise<string | null> {
  for (const { threadId, round_started_at } of findTimedOutCalls(home, call)) {
    // Where the review or its subject cannot be read, the call runs anew and reports any fault.
    const isOwed = await isStillOwed(home, resolved, threadId, round_started_at).catch(() => false);
    if (isOwed) return threadId;
  }
  return null;
}
