import { constants } from "node:os";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;
const GRACE_MS = 5000;

/**
 * Reviewers run in process groups of their own, which Ctrl-C does not reach. So a signal first
 * aborts the work. The program then ends as a shell expects, with 128 plus the signal's number.
 */
export function catchInterrupts(): AbortSignal {
  const controller = new AbortController();
  function onSignal(name: NodeJS.Signals): void {
    // `atomically` hears each signal too, and raises it again.
    if (controller.signal.aborted) return;
    process.once("exit", () => {
      process.exitCode = 128 + constants.signals[name];
    });
    setTimeout(() => process.exit(), GRACE_MS).unref();
    controller.abort();
  }
  for (const name of SIGNALS) process.prependListener(name, onSignal);
  return controller.signal;
}
