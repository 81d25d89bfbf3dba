// Hints in the words of the command line, for a person.

import type { Failure } from "../../api/error.ts";
import type { Hint } from "../../api/hints.ts";
import { ADVICE_BY_ERROR, wordWith } from "../../api/hints/wordings.ts";
import { localTime } from "../text.ts";
import { GENERAL } from "./general.ts";
import { REVIEW } from "./review.ts";
import { REVIEWERS } from "./reviewers.ts";
import { SUBJECT } from "./subject.ts";

export const TERMINAL_WORDINGS = { ...GENERAL, ...SUBJECT, ...REVIEWERS, ...REVIEW };

/** Empty for a kind that this release does not know, and for a stored sentence about the tools. */
export function hintForPerson(hint: Hint): string {
  if (hint.kind === "stored_text") return "";
  if (hint.kind === "several") return hint.hints.map(hintForPerson).filter(Boolean).join(" ");
  return wordWith(TERMINAL_WORDINGS, hint) ?? "";
}

export function failureHintForPerson({ kind, hint, retry_at }: Failure): string {
  if (kind === "quota_exhausted" && retry_at) {
    return `Go on once the quota is back, at ${localTime(retry_at)}, or choose another with --reviewer.`;
  }
  return hintForPerson(hint) || ADVICE_BY_ERROR[kind];
}
