import type { ClonstError, Failure } from "../api/error.ts";
import { failureHintForModel } from "./hints/word.ts";

export interface ErrorResult extends Omit<Failure, "hint"> {
  status: "error";
  hint: string;
  thread_id?: string;
}

/** What a tool returns for an error, and what `--format json` prints. */
export function errorResult({ failure, threadId }: ClonstError): ErrorResult {
  return {
    status: "error",
    ...failure,
    hint: failureHintForModel(failure),
    ...(threadId && { thread_id: threadId }),
  };
}
