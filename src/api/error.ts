import type { ErrorKind } from "./error-kinds.ts";
import { type Hint, userMust } from "./hints.ts";
import { ADVICE_BY_ERROR } from "./hints/wordings.ts";
import { type Phrase, withRequestNames } from "./phrase.ts";

export { ERROR_KINDS, type ErrorKind } from "./error-kinds.ts";

/** An error as it is stored and returned. */
export interface Failure {
  kind: ErrorKind;
  message: string;
  hint: Hint;
  /** An ISO 8601 time. */
  retry_at?: string | undefined;
}

/** The message says what happened. The hint says who does what next. */
export class ClonstError extends Error {
  readonly kind: ErrorKind;
  /** The message, with the terms that each door spells in its own way. */
  readonly phrase: Phrase;
  readonly hint: Hint;
  readonly retryAt: string | undefined;
  threadId: string | undefined;

  constructor(
    kind: ErrorKind,
    message: Phrase,
    details: { hint: Hint; retryAt?: string; cause?: unknown },
  ) {
    super(withRequestNames(message), { cause: details.cause });
    this.phrase = message;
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

export const invalidInput = (message: Phrase, hint: Hint): ClonstError =>
  new ClonstError("invalid_input", message, { hint });

/** Another program's message may lack its full stop. */
export const asSentence = (message: string): string =>
  /[.!?]$/.test(message) ? message : `${message}.`;

/** A failure as a warning that is stored, and so must read rightly at both doors. */
export const withHint = ({ kind, message }: Failure): string =>
  `${asSentence(message)} ${ADVICE_BY_ERROR[kind]}`;

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** The `code` of a system error, such as `ENOENT`. */
export const codeOf = (error: unknown): string | undefined =>
  error instanceof Error && "code" in error && typeof error.code === "string"
    ? error.code
    : undefined;

/** Also where the disk has room, but the user's quota on it has none. */
export const isFullDisk = (error: unknown): boolean =>
  codeOf(error) === "ENOSPC" || codeOf(error) === "EDQUOT";

const STORAGE_CODES = new Set([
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
  if (isFullDisk(error)) {
    const message = `The disk that Clonst writes to is full: ${messageOf(error)}`;
    const hint = userMust("free disk space, or set CLONST_HOME to a folder on another disk", {
      retry: true,
    });
    return new ClonstError("storage_failed", message, { hint, cause: error });
  }
  if (STORAGE_CODES.has(codeOf(error) ?? "")) {
    return new ClonstError(
      "storage_failed",
      `Clonst could not use its files: ${messageOf(error)}`,
      {
        hint: userMust(
          "free disk space, make that path writable, or set CLONST_HOME to a writable folder",
          { retry: true },
        ),
        cause: error,
      },
    );
  }
  return new ClonstError("internal", `Clonst hit a bug of its own: ${messageOf(error)}`, {
    hint: { kind: "report_bug" },
    cause: error,
  });
}
