// A hint says who does what next. It is a value, which src/mcp/hints/ and src/cli/hints/ put into words.
// Journals store hints, so a kind keeps its fields for ever. To change them, add a new kind.

import type { ReviewHint } from "./hints/review.ts";
import type { ReviewerHint } from "./hints/reviewers.ts";
import type { SubjectHint } from "./hints/subject.ts";
import type { Phrase } from "./phrase.ts";

export type GeneralHint =
  | { kind: "advice"; text: Phrase }
  | { kind: "user_must"; action: string; retry: boolean }
  | { kind: "user_can"; action: string }
  | { kind: "retry"; first?: Phrase }
  /** Follows a hint that also serves where there is no call to repeat, as in `doctor`. */
  | { kind: "then_retry" }
  | { kind: "correct_input" }
  | { kind: "report_bug" };

export type SingleHint = GeneralHint | SubjectHint | ReviewerHint | ReviewHint;

export type Hint =
  | SingleHint
  | { kind: "several"; hints: readonly Hint[] }
  /** From a journal of format 1, which stored the sentence for the MCP door. */
  | { kind: "stored_text"; text: string };

/** Whole sentences that are right both for a model and for a person. */
export const advice = (text: Phrase): Hint => ({ kind: "advice", text });

/** `action` starts with a verb in lower case and has no full stop: "run `codex login`". */
export const userMust = (action: string, { retry = false } = {}): Hint => ({
  kind: "user_must",
  action,
  retry,
});

/** A remedy that is the user's to choose. `action` is written as for `userMust`. */
export const userCan = (action: string): Hint => ({ kind: "user_can", action });

/** Repeat the call or the command. `first` holds whole sentences on what to do before that. */
export const tryAgain = (first?: Phrase): Hint => ({ kind: "retry", first });

/** Worded one after the other. */
export const several = (...hints: Hint[]): Hint => ({ kind: "several", hints });
