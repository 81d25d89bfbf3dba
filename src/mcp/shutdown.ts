import { setTimeout as sleep } from "node:timers/promises";

/** Claude Code kills the server half a second after it first asks it to stop. */
const GRACE_MS = 350;

const running = new Map<Promise<unknown>, () => void>();

export function keepUntilShutdown(work: Promise<unknown>, cancel: () => void): void {
  running.set(work, cancel);
  void work.finally(() => running.delete(work));
}

/** Ends every reviewer at once, and gives their rounds a moment to record it. */
async function shutDown(): Promise<void> {
  for (const cancel of running.values()) cancel();
  await Promise.race([Promise.allSettled(running.keys()), sleep(GRACE_MS)]);
  process.stdout.write("", () => process.exit(0));
  setTimeout(() => process.exit(0), 50);
}

export function shutDownWithHost(): void {
  let stopping: Promise<void> | undefined;
  const stop = (): void => void (stopping ??= shutDown());
  // First in line: the library for atomic writes raises a signal again, which on Windows kills at once.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.prependListener(signal, stop);
  }
  process.stdin.on("end", stop).on("close", stop);
  process.stdout.on("error", stop);
}
