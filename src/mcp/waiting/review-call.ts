// One `clonst_review` call. It starts a round, unless it repeats a call that timed out.

import type { ReviewRequest } from "../../api/request.ts";
import type { ReviewResult } from "../../api/result-schema.ts";
import type { Standing } from "../../api/status-schema.ts";
import { loadConfig } from "../../settings/load.ts";
import { cancelRequests } from "../../store/activity.ts";
import type { ToolContext } from "../tool.ts";
import { awaitRound } from "./await-round.ts";
import { hasTimedOut, onCancel } from "./cancellation.ts";
import { collectRound } from "./collect-round.ts";
import { callHash, rememberCall, reviewOwedTo } from "./repeated-call.ts";

/** By hash. A call can time out before its round has started, and its repeat must wait for that. */
const timedOutCalls = new Map<string, Promise<unknown>>();

async function joinRound(
  threadId: string,
  giveUpAt: number,
  context: ToolContext,
): Promise<ReviewResult | Standing> {
  const waitSeconds = (giveUpAt - Date.now()) / 1000;
  const result = await collectRound({ threadId, waitSeconds, cancel: false }, context);
  const isStoppedByUser = context.signal.aborted && !hasTimedOut(context.signal);
  if (result.status === "running" && isStoppedByUser) cancelRequests.raise(context.home, threadId);
  return result;
}

async function joinOrStart(
  request: ReviewRequest,
  call: string,
  context: ToolContext,
): Promise<ReviewResult | Standing> {
  const resolved = loadConfig(context.home);
  const waitSeconds = request.wait_seconds ?? resolved.config.wait_seconds;
  const giveUpAt = Date.now() + 1000 * waitSeconds;
  await timedOutCalls.get(call);
  const threadId = await reviewOwedTo(context.home, resolved, call);
  if (threadId === null) return awaitRound(request, { giveUpAt, resolved }, context);

  const result = await joinRound(threadId, giveUpAt, context);
  if (result.status !== "interrupted" || context.signal.aborted) return result;
  return awaitRound({ thread_id: threadId }, { giveUpAt, resolved }, context);
}

export function answerReviewCall(
  request: ReviewRequest,
  context: ToolContext,
): Promise<ReviewResult | Standing> {
  const call = callHash(request);
  const answer = joinOrStart(request, call, context);
  onCancel(context.signal, () => {
    if (!hasTimedOut(context.signal)) return;
    const remembered = answer
      .then(({ thread_id }) => rememberCall(context.home, call, thread_id))
      // A call that failed has left no round to come back to.
      .catch(() => {})
      .finally(() => {
        if (timedOutCalls.get(call) === remembered) timedOutCalls.delete(call);
      });
    timedOutCalls.set(call, remembered);
  });
  return answer;
}
