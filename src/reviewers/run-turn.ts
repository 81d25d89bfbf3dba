import { once } from "node:events";
import { toClonstError } from "../api/error.ts";
import { endChild } from "../system/program.ts";
import { clockOffset, isPast } from "./awake-clock.ts";
import { fullDiskBehind } from "./full-disk.ts";
import { bareOutcome, endedFailure, hasOverflowed, readOutcome } from "./outcome.ts";
import type { Launch, ReviewerProvider, Turn, TurnOutcome } from "./provider.ts";
import { couldNotStart, startReviewer } from "./start.ts";
import { providerFor } from "./table.ts";
import { tailLines } from "./tail.ts";
import {
  type EndReason,
  readProcessRecord,
  recordProcess,
  tryRecordProcess,
  turnFiles,
} from "./turn-files.ts";

export interface TurnWatcher {
  signal?: AbortSignal;
  onActivity?: (activity: string) => void;
}

const WATCH_INTERVAL_MS = 200;

/** Aborts with the reason for which the turn must end. */
class Stop {
  readonly #controller = new AbortController();
  readonly signal = this.#controller.signal;
  reason: EndReason | undefined;

  request(reason: EndReason): void {
    this.reason ??= reason;
    this.#controller.abort();
  }
}

/** Runs one turn. Whatever goes wrong comes back as `failure`, and no process outlives the call. */
export async function runTurn(
  turn: Turn,
  { signal, onActivity }: TurnWatcher = {},
): Promise<TurnOutcome> {
  const stop = new Stop();
  const cancel = (): void => stop.request("cancelled");
  const offset = clockOffset();
  const checkDeadline = (): void => {
    if (isPast(turn.deadline, offset)) stop.request("timeout");
  };
  const clock = setInterval(checkDeadline, WATCH_INTERVAL_MS);
  signal?.addEventListener("abort", cancel);
  if (signal?.aborted) cancel();
  checkDeadline();
  try {
    const provider = await providerFor(turn.reviewer, turn.config);
    stop.signal.throwIfAborted();
    const launch = await provider.prepare(turn, stop.signal);
    stop.signal.throwIfAborted();
    recordProcess(turn.folder, { clockOffset: offset });
    const reportActivity = activityWatcher(provider, turn, onActivity);
    const exitCode = await supervise(turn, launch, stop, reportActivity);
    // Another Clonst may have ended the turn, and then the record says why.
    const ended = stop.reason ?? readProcessRecord(turn.folder).ended;
    return readOutcome(provider, turn, { ended, exitCode });
  } catch (error) {
    if (stop.reason) return bareOutcome(turn, endedFailure(turn, stop.reason));
    const { failure } = toClonstError(error);
    return bareOutcome(turn, fullDiskBehind(failure, turn.folder) ?? failure);
  } finally {
    clearInterval(clock);
    signal?.removeEventListener("abort", cancel);
  }
}

function activityWatcher(
  provider: ReviewerProvider,
  turn: Turn,
  report: TurnWatcher["onActivity"],
): () => void {
  const newLines = tailLines(turnFiles(turn.folder).stdout);
  return () => {
    if (!report) return;
    for (const line of newLines()) {
      const activity = provider.activity(line);
      if (activity !== null) report(activity);
    }
  };
}

async function supervise(
  turn: Turn,
  launch: Launch,
  stop: Stop,
  reportActivity: () => void,
): Promise<number | null> {
  const { child, mark } = startReviewer(turn, launch);
  // Synchronous, since the host may kill this process a moment after it asks it to stop.
  const end = (): void => {
    tryRecordProcess(turn.folder, { ended: stop.reason });
    endChild(child, mark);
  };
  const look = (): void => {
    try {
      if (hasOverflowed(turn.folder)) stop.request("overflow");
      else reportActivity();
    } catch {
      // Progress is a courtesy: a purged folder or a closed client must not end the turn.
    }
  };
  const watch = setInterval(look, WATCH_INTERVAL_MS);
  stop.signal.addEventListener("abort", end);
  try {
    await once(child, "exit");
    tryRecordProcess(turn.folder, { exitCode: child.exitCode });
    look();
    return child.exitCode;
  } catch (error) {
    throw couldNotStart(launch.program, error);
  } finally {
    clearInterval(watch);
    stop.signal.removeEventListener("abort", end);
    endChild(child, mark);
  }
}
