// Journals and tool results use fixed words that a program can match. A person gets these instead.

import type { ErrorKind } from "../api/error-kinds.ts";
import { moment } from "./format.ts";

export const FAILURES: Record<ErrorKind, string> = {
  invalid_input: "the request was wrong",
  nothing_to_review: "nothing to review",
  too_large: "too large",
  decision_pending: "a decision is needed",
  round_limit: "round limit reached",
  busy: "another round was running",
  cli_not_found: "not installed",
  not_logged_in: "not logged in",
  quota_exhausted: "out of quota",
  sandbox_failed: "its sandbox failed",
  timeout: "out of time",
  empty_response: "its answer was empty",
  exec_failed: "its program failed",
  cancelled: "cancelled",
  storage_failed: "Clonst could not use its files",
  internal: "a bug in Clonst",
};

/** The phrases of Clonst's own stored sentences that name a setting in passing. */
const PHRASES: Record<string, string> = {
  " (deny_read)": "",
  "deny_read matches the root or a folder above it": "your settings keep its whole folder secret",
  "deny_read of .clonst.json": "named in .clonst.json",
  "deny_read files": "secret files",
  "matches exclude": "on the exclude list",
};

const KIND_IN_BRACKETS = new RegExp(`\\((${Object.keys(FAILURES).join("|")})\\)`, "g");
const TIMESTAMP = /\b\d{4}-\d\d-\d\dT\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)/g;

/** For a warning, a failure or a reason that Clonst worded. A reviewer's answer is never reworded. */
export function inPlainWords(stored: string): string {
  let text = stored
    .replaceAll(KIND_IN_BRACKETS, (_, kind: ErrorKind) => `(${FAILURES[kind]})`)
    .replaceAll(TIMESTAMP, moment);
  for (const [phrase, plain] of Object.entries(PHRASES)) text = text.replaceAll(phrase, plain);
  return text;
}
