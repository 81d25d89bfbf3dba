import type { Attempt } from "../ledger/state.ts";
import { reviewerNames } from "../reviewers/table.ts";
import { cancelRequests, unfinishedRounds } from "../store/activity.ts";
import { unlessMissing } from "../store/blobs.ts";
import { changedSince } from "../subject/changed-since.ts";
import { loadSnapshot } from "../subject/snapshot.ts";
import { runSeat, type Watcher } from "./turn.ts";
import type { Workspace } from "./workspace.ts";

const WATCH_INTERVAL_MS = 100;

function usableFallbacks({ config, warnings }: Workspace): string[] {
  const known = reviewerNames(config);
  for (const name of config.fallback_reviewers.filter((each) => !known.includes(each))) {
    warnings.push(
      `config.json: "${name}" in "fallback_reviewers" is ignored. The reviewers are ${known.join(", ")}.`,
    );
  }
  return config.fallback_reviewers.filter((name) => known.includes(name));
}

/** Runs the seats side by side. They all stop on a cancel from any process, on a purge, or where one cannot write. */
export async function runSeats(
  space: Workspace,
  attempt: Attempt,
  seats: readonly string[],
  { signal, onActivity }: Watcher,
): Promise<void> {
  const { home, journal } = space;
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const look = (): void => {
    if (cancelRequests.has(home, journal.threadId) || !journal.isOnDisk) abort();
  };
  const watch = setInterval(look, WATCH_INTERVAL_MS);
  look();
  signal.addEventListener("abort", abort);
  if (signal.aborted) abort();
  const fallbacks = usableFallbacks(space);
  const errors: unknown[] = [];
  const fail = (error: unknown): void => {
    errors.push(error);
    abort();
  };
  await Promise.all(
    seats.map((seat) =>
      runSeat(space, attempt, seat, fallbacks, { signal: stop.signal, onActivity }).catch(fail),
    ),
  );
  clearInterval(watch);
  signal.removeEventListener("abort", abort);
  if (errors.length > 0) throw errors[0];
}

async function editedMeanwhile({ blobs }: Workspace, attempt: Attempt): Promise<string[]> {
  if (!attempt.snapshot.origin || !attempt.turns.some(({ end }) => end?.reading)) return [];
  const snapshot = unlessMissing(() => loadSnapshot(blobs, attempt.snapshot.key));
  return snapshot ? changedSince(snapshot) : [];
}

export async function finishAttempt(
  space: Workspace,
  attempt: Attempt,
  milliseconds: number,
): Promise<void> {
  const { home, journal } = space;
  const changed = await editedMeanwhile(space, attempt);
  journal.append({
    type: "round_finished",
    seconds: Math.max(0, Math.round(milliseconds)) / 1000,
    changed_since: changed,
  });
  unfinishedRounds.lower(home, journal.threadId);
}
