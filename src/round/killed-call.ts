// A first call that was killed gave its author no id. Repeating it must not buy its parts again.

import { isDeepStrictEqual } from "node:util";
import type { ReviewRequest } from "../api/request.ts";
import type { Review } from "../ledger/state.ts";
import { isReviewLocked } from "../store/activity.ts";
import { Journal } from "../store/journal.ts";
import { recentReviews } from "../store/recent.ts";
import { threadIdFor } from "./opening.ts";
import { NO_RECORDER, readCall, type ReadCall } from "./submission.ts";
import { type Caller, openWorkspace } from "./workspace.ts";

const REVIEWS_SEARCHED = 5;

/** Its first round was killed or failed, or its latest result reached nobody. */
const wasCutOff = ({ lastAttempt, rounds, collected, closed }: Review): boolean =>
  Boolean(lastAttempt?.snapshot.parts) && !closed && (rounds.length === 0 || !collected);

function readAs(threadId: string, request: ReviewRequest, caller: Caller): Promise<ReadCall> {
  const space = openWorkspace(caller.home, new Journal(caller.home, threadId), caller.resolved);
  return readCall(space, request, caller, NO_RECORDER);
}

async function isRepeatedBy(
  review: Review,
  request: ReviewRequest,
  caller: Caller,
): Promise<boolean> {
  const asNew = await readAs(threadIdFor(request), request, caller);
  if (!isDeepStrictEqual(asNew.settings, review.settings)) return false;
  // The review remembers its arguments and its base. Read by those, the work must be unchanged,
  // and must start from the commit that a new review would start from.
  const asContinued = await readAs(review.threadId, {}, caller);
  const hasSameOrigin = isDeepStrictEqual(asNew.snapshot.origin, asContinued.snapshot.origin);
  return hasSameOrigin && asContinued.inputs === review.lastAttempt?.inputs;
}

/** The id of the review in parts that this very call began, on the same work. Else null. */
export async function reviewBegunBy(
  request: ReviewRequest,
  caller: Caller,
): Promise<string | null> {
  const { home, cwd, resolved } = caller;
  const maySplit = request.split ?? resolved.config.split_large_changes;
  if (request.thread_id?.trim() || !maySplit) return null;
  let searched = 0;
  for (const review of recentReviews(home, { folder: cwd })) {
    if (wasCutOff(review) && !isReviewLocked(home, review.threadId)) {
      // Where the subject cannot be read, the call runs anew and reports the fault.
      const isRepeat = await isRepeatedBy(review, request, caller).catch(() => false);
      if (isRepeat) return review.threadId;
    }
    searched++;
    if (searched === REVIEWS_SEARCHED) break;
  }
  return null;
}
