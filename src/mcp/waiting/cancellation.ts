// A client cancels a call for one of two causes: its user said stop, or its own time limit passed.
// The protocol tells them apart only by the free text of the reason.

/** Such as "SdkError: Request timed out" from Claude Code, or "context deadline exceeded" from Go. */
const TIMEOUT_REASON = /timed?[ _-]?out|deadline/i;

/** Any other reason, or none, counts as the user's stop: a reviewer must not work on against it. */
export const hasTimedOut = ({ aborted, reason }: AbortSignal): boolean =>
  aborted && typeof reason === "string" && TIMEOUT_REASON.test(reason);

/** Also runs the listener where the call is cancelled already. */
export function onCancel(signal: AbortSignal, listener: () => void): void {
  if (signal.aborted) listener();
  else signal.addEventListener("abort", listener, { once: true });
}
