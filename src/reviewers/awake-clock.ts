// A turn's time limit counts the time that the machine was awake, whatever the wall clock does.

import { cpus } from "node:os";

const monotonicMs = (): number => Number(process.hrtime.bigint() / 1_000_000n);

/** A processor is either busy or idle, and counts neither while the machine sleeps. */
function processorMs(): number {
  const totals = cpus().map(({ times }) => times.user + times.nice + times.sys + times.idle);
  return Math.max(0, ...totals);
}

/** How long the machine has been awake since it started. Every process gets the same figure. */
export function awakeMs(): number {
  // On macOS and Windows, Node's monotonic clock runs on through a sleep.
  if (process.platform === "linux") return monotonicMs();
  return processorMs() || monotonicMs();
}

/** What ties the awake time to the wall clock at this moment. A turn records it when it starts. */
export const clockOffset = (): number => Date.now() - awakeMs();

/**
 * Whether the deadline has come on a clock that was set to the wall clock when the turn started,
 * and has since run only while the machine was awake. Earlier releases recorded no `offset`.
 */
export function isPast(deadline: number, offset: number | undefined): boolean {
  const now = offset === undefined ? Date.now() : offset + awakeMs();
  return now >= deadline;
}
