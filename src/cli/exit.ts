import type { ErrorKind } from "../api/error.ts";

export const EXIT = { success: 0, notApproved: 1, badInput: 2, failed: 3 } as const;

export const EXIT_HELP = `Exit codes: 0 done or success, 1 no consensus or not covered, 2 bad input,
            3 reviewer unavailable or failed.`;

export function exitCodeFor(kind: ErrorKind): number {
  switch (kind) {
    case "invalid_input":
    case "nothing_to_review":
    case "too_large":
      return EXIT.badInput;
    // The command is right and the review stands unapproved, as it did when the same command last exited 1.
    case "decision_pending":
    case "round_limit":
      return EXIT.notApproved;
    default:
      return EXIT.failed;
  }
}
