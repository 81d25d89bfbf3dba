import type { Failure } from "../../api/error.ts";
import { commonCause, passingFault, refusedByPolicy } from "../common/causes.ts";
import { howItEnded, lastWords } from "../common/cli.ts";
import { type EventStream, asList, asText } from "../common/events.ts";
import {
  accountRefused,
  contextFull,
  type Diagnosis,
  execFailed,
  notLoggedIn,
  optionRefused,
  quotaExhausted,
} from "../common/failures.ts";
import type { RawOutput } from "../provider.ts";
import { CLAUDE } from "./cli.ts";
import { quotaIn } from "./stream.ts";

const REFUSED_OPTION = /^error: (?:unknown option|option) '(--?[\w-]+)/m;
const LOST_SESSION = /No conversation found|--allow-account-switch|Failed to resume/i;
const FULL_SESSION = /Prompt is too long|Request too large|context window/i;
const PASSING =
  /temporarily limiting requests|not your usage limit|overloaded|experiencing high load/i;
const NO_ACCESS =
  /organization has been disabled|disabled organization|does not have access to Claude|disabled Claude subscription access/i;

export function hasCompleted({ result, damaged }: EventStream, { exitCode }: RawOutput): boolean {
  if (result?.subtype !== "success" || result.is_error !== false || damaged) return false;
  const cutShort = result.stop_reason === "max_tokens" || result.stop_reason === "refusal";
  return !cutShort && (exitCode === 0 || exitCode === null);
}

const noAccess = (said: string): Failure =>
  accountRefused(
    "The account that Claude Code is logged in to is closed, or its subscription has ended",
    said,
    "renew the subscription, or run `claude auth login` with another account",
  );

/** A failure that a new session would meet again. Null for any other. */
function lastingFailure({ events, result }: EventStream, said: string): Failure | null {
  const code = events.findLast((event) => event.type === "assistant")?.error;
  const status = result?.api_error_status;
  if (result?.stop_reason === "refusal") return refusedByPolicy(CLAUDE, said);
  if (code === "oauth_org_not_allowed" || NO_ACCESS.test(said)) return noAccess(said);
  if (code === "authentication_failed" || status === 401) return notLoggedIn(CLAUDE, said);
  const quota = quotaIn(events);
  const isLimited = code === "rate_limit" || code === "billing_error" || status === 429;
  if (isLimited && quota?.used_percent === 100) {
    return quotaExhausted(CLAUDE, said, quota.resets_at);
  }
  // The server's own throttling has the same code and status as a spent quota.
  if (PASSING.test(said)) return passingFault(CLAUDE, said);
  return isLimited ? quotaExhausted(CLAUDE, said, null) : commonCause(CLAUDE, said);
}

export function diagnoseClaude(stream: EventStream, output: RawOutput): Diagnosis {
  const { result } = stream;
  const option = result === null ? REFUSED_OPTION.exec(output.stderr)?.[1] : undefined;
  if (option !== undefined) return { failure: optionRefused(CLAUDE, option) };

  // Without `is_error` the result is the model's own text, which may be about quotas and logins.
  const reasons = [result?.is_error === true ? result.result : null, ...asList(result?.errors)];
  const reported = reasons.flatMap((reason) => asText(reason) ?? []).join("\n");
  const said = lastWords(reported || output.stderr) || `it ${howItEnded(output.exitCode)}.`;
  const lasting = lastingFailure(stream, said);
  if (lasting !== null) return { failure: lasting };
  if (result?.terminal_reason === "prompt_too_long" || FULL_SESSION.test(said)) {
    return { failure: contextFull(CLAUDE, said), sessionIsSpent: true };
  }
  return { failure: execFailed(CLAUDE, said), sessionIsSpent: LOST_SESSION.test(said) };
}
