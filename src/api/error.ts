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
  cli_not_found: "The reviewer's program is not on `PATH`.",
  not_logged_in: "The reviewer's program has no valid login.",
  quota_exhausted: "The reviewer's quota is spent. `retry_at` says until when, where known.",
  sandbox_failed: "The reviewer's sandbox could not start, or cannot keep its promises.",
  timeout: "The reviewer did not finish within `timeout_per_call_seconds`.",
  empty_response: "The reviewer finished without an answer.",
  exec_failed: "The reviewer's program failed. The message is its own.",
  cancelled: "The round was cancelled, or the program that ran it ended.",
  storage_failed: "Clonst could not read or write its home folder.",
  internal: "A bug in Clonst.",
} as const;

export type ErrorKind = keyof typeof ERROR_KINDS;

/** An error as it is stored and returned. */
export interface Failure {
  kind: ErrorKind;
  message: string;
  hint: string;
  /** An ISO 8601 time. */
  retry_at?: string | undefined;
}

/** The message says what happened. The hint says who does what next. */
export class ClonstError extends Error {
  readonly kind: ErrorKind;
  readonly hint: string;
  readonly retryAt: string | undefined;
  threadId: string | undefined;

  constructor(
    kind: ErrorKind,
    message: string,
    details: { hint: string; retryAt?: string; cause?: unknown },
  ) {
    super(message, { cause: details.cause });
    this.kind = kind;
    this.hint = details.hint;
    this.retryAt = details.retryAt;
  }

  static from({ kind, message, hint, retry_at }: Failure): ClonstError {
    return new ClonstError(kind, message, { hint, retryAt: retry_at });
  }

  get failure(): Failure {
    return {
      kind: this.kind,
      message: this.message,
      hint: this.hint,
      ...(this.retryAt && { retry_at: this.retryAt }),
    };
  }
}

export const invalidInput = (message: string, hint: string): ClonstError =>
  new ClonstError("invalid_input", message, { hint });

/** Another program's message may lack its full stop. */
export const withHint = ({ message, hint }: Failure): string =>
  `${message}${/[.!?]$/.test(message) ? "" : "."} ${hint}`;

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** The `code` of a system error, such as `ENOENT`. */
export const codeOf = (error: unknown): string | undefined =>
  error instanceof Error && "code" in error && typeof error.code === "string"
    ? error.code
    : undefined;

const STORAGE_CODES = new Set([
  "ENOSPC",
  "EDQUOT",
  "EROFS",
  "EACCES",
  "EPERM",
  "ENOTDIR",
  "EISDIR",
  "EEXIST",
  "EFBIG",
  "EIO",
]);

/** Anything thrown, as an error that names who must act. */
export function toClonstError(error: unknown): ClonstError {
  if (error instanceof ClonstError) return error;
  if (STORAGE_CODES.has(codeOf(error) ?? "")) {
    return new ClonstError(
      "storage_failed",
      `Clonst could not use its files: ${messageOf(error)}`,
      {
        hint: "The user must free disk space, make that path writable, or set CLONST_HOME to a writable folder. Then repeat this call.",
        cause: error,
      },
    );
  }
  return new ClonstError("internal", `Clonst hit a bug of its own: ${messageOf(error)}`, {
    hint: "Tell the user that this call failed, and that the message is worth reporting to Clonst's maintainers.",
    cause: error,
  });
}

/** What both doors print for an error. */
export function errorResult(error: ClonstError): Failure & { status: "error"; thread_id?: string } {
  return {
    status: "error",
    ...error.failure,
    ...(error.threadId && { thread_id: error.threadId }),
  };
}
