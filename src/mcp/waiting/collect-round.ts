import type { ReviewResult } from "../../api/result-schema.ts";
import type { Standing } from "../../api/status-schema.ts";
import { reviewStatus } from "../../history/status.ts";
import { threadIdOf } from "../../store/journal.ts";
import { forgetTimedOutCall } from "../../store/timed-out-calls.ts";
import { toolResult } from "../result/status.ts";
import type { ToolContext } from "../tool.ts";

/** Waits for a round that an earlier call started, and hands its outcome to the author. */
export async function collectRound(
  query: { threadId: string; waitSeconds: number; cancel: boolean },
  context: ToolContext,
): Promise<ReviewResult | Standing> {
  const threadId = threadIdOf(query.threadId);
  context.progress("waiting for the reviewer");
  try {
    return toolResult(await reviewStatus({ ...query, markCollected: true }, context));
  } catch (error) {
    // Once the author has seen a failure, the same call is a wish to try again.
    if (!context.signal.aborted) forgetTimedOutCall(context.home, threadId);
    throw error;
  }
}
