import type { Failure } from "../../api/error.ts";
import {
  contextFull,
  execFailed,
  howItEnded,
  lastWords,
  notLoggedIn,
  optionRefused,
  quotaExhausted,
} from "../common/cli.ts";
import { type EventStream, listOf, textOf } from "../common/events.ts";
import type { RawOutput } from "../provider.ts";
import { CLAUDE } from "./cli.ts";
import { quotaIn } from "./stream.ts";

const REFUSED_OPTION = /^error: (?:unknown option|option) '(--?[\w-]+)/m;
const LOST_SESSION = /No conversation found|--allow-account-switch|Failed to resume/i;
const FULL_SESSION = /Prompt is too long|Request too large|context window/i;

export function hasCompleted({ result, damaged }: EventStream, { exitCode }: RawOutput): boolean {
  if (result?.subtype !== "success" || result.is_error !== false || damaged) return false;
  const cutShort = result.stop_reason === "max_tokens" || result.stop_reason === "refusal";
  return !cutShort && (exitCode === 0 || exitCode === null);
}

/** Why a turn did not complete. `sessionIsSpent` is true where a new session might do better. */
export function explain(
  { events, result }: EventStream,
  output: RawOutput,
): { failure: Failure; sessionIsSpent: boolean } {
  // Without `is_error` the result is the model's own text, which may be about quotas and logins.
  const reasons = [result?.is_error === true ? result.result : null, ...listOf(result?.errors)];
  const reported = reasons.flatMap((reason) => textOf(reason) ?? []).join("\n");
  const said = lastWords(reported || output.stderr) || `it ${howItEnded(output.exitCode)}.`;
  const code = events.findLast((event) => event.type === "assistant")?.error;
  const status = result?.api_error_status;
  const final = (failure: Failure): ReturnType<typeof explain> => ({
    failure,
    sessionIsSpent: false,
  });

  const option = result === null ? REFUSED_OPTION.exec(output.stderr)?.[1] : undefined;
  if (option !== undefined) return final(optionRefused(CLAUDE, option));
  if (code === "authentication_failed" || status === 401) return final(notLoggedIn(CLAUDE, said));
  if (code === "rate_limit" || code === "billing_error" || status === 429) {
    const quota = quotaIn(events);
    return final(
      quotaExhausted(CLAUDE, said, quota?.used_percent === 100 ? quota.resets_at : null),
    );
  }
  if (result?.terminal_reason === "prompt_too_long" || FULL_SESSION.test(said)) {
    return { failure: contextFull(CLAUDE, said), sessionIsSpent: true };
  }
  return { failure: execFailed(CLAUDE, said), sessionIsSpent: LOST_SESSION.test(said) };
}
