// A round belongs to its call while the caller waits, and to the server after that.

import type { ReviewRequest } from "../../api/request.ts";
import type { ReviewResult } from "../../api/result-schema.ts";
import type { Standing } from "../../api/status-schema.ts";
import { runRound } from "../../round/run-round.ts";
import { aboutReview, busyError } from "../../round/workspace.ts";
import type { ResolvedConfig } from "../../settings/resolve.ts";
import { openJournal } from "../../store/journal.ts";
import { toolResult } from "../result/status.ts";
import { keepUntilShutdown } from "../shutdown.ts";
import type { ToolContext } from "../tool.ts";
import { hasTimedOut, onCancel } from "./cancellation.ts";

/** Starts a round. Answers `running` at the time `giveUpAt`, or once the client has timed out. */
export function awaitRound(
  request: ReviewRequest,
  { giveUpAt, resolved }: { giveUpAt: number; resolved: ResolvedConfig },
  { home, client, signal, progress }: ToolContext,
): Promise<ReviewResult | Standing> {
  const stop = new AbortController();
  let isWaiting = true;
  let isRecorded = false;
  /** Null until a reviewer starts. A refusal comes before that, so the shortest wait returns it. */
  let threadId: string | null = null;
  let timer: NodeJS.Timeout | undefined;

  return new Promise((resolve, reject) => {
    function leaveRunning(): void {
      if (threadId === null) return;
      try {
        const { review } = openJournal(home, threadId);
        // For a call that is not recorded, `running` would pass an earlier round off as its own.
        if (isRecorded) resolve(toolResult({ status: "running", review }));
        else reject(aboutReview(busyError(), threadId));
        isWaiting = false;
      } catch {
        // Purged meanwhile: the round is about to say so itself.
      }
    }

    function onReviewerStart(id: string): void {
      threadId = id;
      if (hasTimedOut(signal)) leaveRunning();
      else timer ??= setTimeout(leaveRunning, Math.max(0, giveUpAt - Date.now()));
    }

    onCancel(signal, () => {
      if (!isWaiting) return;
      if (hasTimedOut(signal)) leaveRunning();
      else stop.abort();
    });
    const round = runRound(request, {
      home,
      resolved,
      cwd: process.cwd(),
      author: client,
      signal: stop.signal,
      onActivity: progress,
      onRecover: onReviewerStart,
      onStart(id) {
        isRecorded = true;
        onReviewerStart(id);
      },
      isWaiting: () => isWaiting,
    });
    const answered = round.then(toolResult).then(resolve, reject);
    keepUntilShutdown(
      answered.finally(() => clearTimeout(timer)),
      () => stop.abort(),
    );
  });
}
