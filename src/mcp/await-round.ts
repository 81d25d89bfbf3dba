// A round belongs to its call while the caller waits, and to the server after that.
import type { ReviewRequest } from "../api/request.ts";
import type { ReviewResult } from "../api/result-schema.ts";
import type { Standing } from "../api/status-schema.ts";
import { runRound } from "../round/run-round.ts";
import { aboutReview, busyError } from "../round/workspace.ts";
import { openJournal } from "../store/journal.ts";
import { toolResult } from "./result/status.ts";
import { keepUntilShutdown } from "./shutdown.ts";
import type { ToolContext } from "./tool.ts";

const DEFAULT_WAIT_SECONDS = 540;

export function awaitRound(
  request: ReviewRequest,
  { home, client, signal, progress }: ToolContext,
): Promise<ReviewResult | Standing> {
  const giveUpAt = Date.now() + 1000 * (request.wait_seconds ?? DEFAULT_WAIT_SECONDS);
  const stop = new AbortController();
  const cancel = (): void => stop.abort();
  signal.addEventListener("abort", cancel);
  if (signal.aborted) cancel();
  let waiting = true;
  let recorded = false;
  let timer: NodeJS.Timeout | undefined;

  return new Promise((resolve, reject) => {
    const leaveRunning = (threadId: string): void => {
      try {
        if (recorded) {
          resolve(toolResult({ status: "running", review: openJournal(home, threadId).review }));
        } else {
          // `running` would pass an earlier round's result off as this call's.
          reject(aboutReview(busyError(), threadId));
        }
      } catch {
        // Purged meanwhile: the round is about to say so itself.
        return;
      }
      waiting = false;
      signal.removeEventListener("abort", cancel);
    };
    const startTimer = (threadId: string): void => {
      timer ??= setTimeout(leaveRunning, Math.max(0, giveUpAt - Date.now()), threadId);
    };
    const round = runRound(request, {
      home,
      cwd: process.cwd(),
      author: client,
      signal: stop.signal,
      onActivity: progress,
      onRecover: startTimer,
      // A refusal comes before this, so even the shortest wait returns it.
      onStart(threadId) {
        recorded = true;
        startTimer(threadId);
      },
      isWaiting: () => waiting,
    });
    keepUntilShutdown(
      round
        .then(toolResult)
        .then(resolve, reject)
        .finally(() => clearTimeout(timer)),
      cancel,
    );
  });
}
