import { constants } from "node:os";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * Reviewers run in process groups of their own, which Ctrl-C does not reach. So a signal first aborts the work, and the
 * program then ends as a shell expects, with 128 plus the signal's number. A second Ctrl-C does not wait.
 */
export function catchInterrupts(): { signal: AbortSignal; release: () => void } {
  const controller = new AbortController();
  function onSignal(name: NodeJS.Signals): void {
    const code = 128 + constants.signals[name];
    if (controller.signal.aborted && name === "SIGINT") process.exit(code);
    process.once("exit", () => (process.exitCode = code));
    controller.abort();
  }
  for (const name of SIGNALS) process.on(name, onSignal);
  return { signal: controller.signal, release: () => SIGNALS.forEach((name) => process.off(name, onSignal)) };
}
