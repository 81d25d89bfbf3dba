/** Every kind of error, with when it arises. The reference page is made from this table. */
export const ERROR_KINDS = {
  invalid_input:
    "An argument is wrong, or names a review that cannot be opened. No quota was spent.",
  nothing_to_review:
    "The subject is empty, or a fix was claimed and nothing changed. No quota was spent.",
  too_large: "The subject or an argument is over its limit. No quota was spent.",
  decision_pending: "A question or a deadlock awaits the user. No quota was spent.",
  round_limit: "`max_rounds` is reached. No quota was spent.",
  busy: "A round of this review is running. No quota was spent.",
  cli_not_found: "The reviewer's program, or `gh`, is not on `PATH`.",
  not_logged_in: "The reviewer's program, or `gh`, has no valid login.",
  quota_exhausted: "The reviewer's quota is spent. `retry_at` says until when, where known.",
  sandbox_failed: "The reviewer's sandbox could not start, or cannot keep its promises.",
  timeout: "The reviewer did not finish within `timeout_per_call_seconds`.",
  empty_response: "The reviewer finished without an answer.",
  exec_failed: "The reviewer's program failed, or GitHub did. The message is its own.",
  cancelled: "The round was cancelled, or the program that ran it ended.",
  storage_failed: "Clonst could not read or write its home folder.",
  internal: "A bug in Clonst.",
} as const;

export type ErrorKind = keyof typeof ERROR_KINDS;
