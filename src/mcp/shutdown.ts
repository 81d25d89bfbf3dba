import { setTimeout as sleep } from "node:timers/promises";

/** Claude Code kills the server half a second after it first asks it to stop. */
const GRACE_MS = 350;
const FLUSH_MS = 50;

/** The work in progress, each with the way to cancel it. */
const running = new Map<Promise<unknown>, () => void>();

export function keepUntilShutdown(work: Promise<unknown>, cancel: () => void): void {
  running.set(work, cancel);
  void work.finally(() => running.delete(work));
}

/** Ends every reviewer at once, and gives their rounds a moment to record it. */
async function shutDown(): Promise<void> {
  for (const cancel of running.values()) cancel();
  await Promise.race([Promise.allSettled(running.keys()), sleep(GRACE_MS)]);
  // Exit once the last answer is written, or soon after if the host no longer reads.
  process.stdout.write("", () => process.exit(0));
  setTimeout(() => process.exit(0), FLUSH_MS);
}

export function shutDownWithHost(): void {
  let isStopping = false;
  function stop(): void {
    if (isStopping) return;
    isStopping = true;
    void shutDown();
  }
  // These go first in line: `atomically` raises a signal again, which on Windows kills at once.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.prependListener(signal, stop);
  }
  process.stdin.on("end", stop).on("close", stop);
  process.stdout.on("error", stop);
}
