import type { Failure } from "../../api/error.ts";
import { userMust } from "../../api/hints.ts";
import { commonCause, passingFault, refusedByPolicy } from "../common/causes.ts";
import { howItEnded, isoTime, lastWords } from "../common/cli.ts";
import { type EventStream, asFields, asText } from "../common/events.ts";
import {
  accountRefused,
  contextFull,
  type Diagnosis,
  emptyResponse,
  execFailed,
  notLoggedIn,
  optionRefused,
  quotaExhausted,
} from "../common/failures.ts";
import type { RawOutput } from "../provider.ts";
import { GEMINI } from "./cli.ts";
import { whyLoginCheckFailed } from "./login-log.ts";

// The exit status is unknown after a crash of Clonst, so each case is also told by its words.
const EXIT = { noLogin: 41, untrusted: 55, keyRefused: 145, quota: 173 };
const NO_LOGIN =
  /UNAUTHENTICATED|API[ _]key[ _](not valid|invalid|expired)|invalid API key|set an Auth method|must specify the GEMINI_API_KEY|Error authenticating|Manual authorization is required/i;
const NO_QUOTA =
  /RESOURCE_EXHAUSTED|QuotaError|exhausted your|quota exceeded|exceeded your current quota|usage limit/i;
const FULL_SESSION = /exceeds the maximum number of tokens|context window/i;
const LOST_SESSION =
  /Error resuming session|Invalid session identifier|No previous sessions found/i;
/** Its remark on the null `context` that Clonst gives it, which stops nothing. */
const OWN_SETTINGS_NOTICE =
  /Invalid configuration in .*\s+Error in: context\s+Expected object, received null[^]*?See: \S+/;
/** A crash is announced so. What comes before is remarks on the terminal and on missing tools. */
const UP_TO_CRASH = /^[^]*An unexpected critical error occurred:/;
const ASKS_FOR_LOGIN = /Manual authorization is required/i;
/** OAuth's codes for a login that has ended, and Google's words for one that cannot be renewed. */
const LOGIN_REFUSED = /\b(invalid_(grant|token|client)|unauthorized_client)\b|No refresh token/i;
const REFUSED_OPTION = /^(?:Unknown arguments?|\s*Argument): ([\w-]+)/m;
const PERSONAL_LOGIN = /IneligibleTier|UNSUPPORTED_CLIENT|Code\s+Assist\s+for\s+individuals/i;
const BLOCKED = /response was blocked due to/i;
const OVERLOADED = /\bUNAVAILABLE\b|overloaded|high demand/;
const WAIT = /(?:reset after|retry in|retry after) ((?:[\d.]{1,20}(?:ms|[hms])){1,4})/i;

const MILLISECONDS: Record<string, number> = { h: 3_600_000, m: 60_000, s: 1000, ms: 1 };

/** From words such as "Your quota will reset after 2h3m4s", counted from when they were said. */
function retryTime(said: string, saidAt: unknown): string | null {
  const wait = WAIT.exec(said)?.[1];
  if (wait === undefined) return null;
  let time = Date.parse(asText(saidAt) ?? "") || Date.now();
  for (const [, amount, unit = ""] of wait.matchAll(/([\d.]+)(ms|[hms])/g)) {
    time += Number(amount) * (MILLISECONDS[unit] ?? 0);
  }
  return isoTime(time);
}

const untrustedFolder = (said: string): Failure => ({
  kind: "sandbox_failed",
  message: `Gemini CLI refuses the settings that confine it: ${said}`,
  hint: userMust("let Gemini CLI trust folders under Clonst's home, or choose another reviewer"),
});

const personalLoginRefused = (said: string): Failure =>
  accountRefused(
    "Google no longer serves Gemini CLI with a personal Google login, so signing in again will not help",
    said,
    "put a GEMINI_API_KEY in ~/.gemini/.env and choose it with /auth in `gemini`, or choose another reviewer",
  );

const checkFailed = (reason: string): Failure => ({
  kind: "exec_failed",
  message: `Gemini CLI could not check its saved login with Google: ${reason}`,
  hint: userMust(
    "check the network connection and any proxy or, if those work, run `gemini` in a terminal to see whether it is signed in",
    { retry: true },
  ),
});

/** A failure that a new session would meet again. Null for any other. */
function lastingFailure(said: string, saidAt: unknown, exitCode: number | null): Failure | null {
  if (exitCode === EXIT.untrusted) return untrustedFolder(said);
  if (PERSONAL_LOGIN.test(said)) return personalLoginRefused(said);
  if (BLOCKED.test(said)) return refusedByPolicy(GEMINI, said);
  // A login that cannot be checked for want of a network is also reported as a failed login.
  const common = commonCause(GEMINI, said);
  if (common !== null) return common;
  const exitedForLogin = exitCode === EXIT.noLogin || exitCode === EXIT.keyRefused;
  if (exitedForLogin || NO_LOGIN.test(said) || LOGIN_REFUSED.test(said)) {
    return notLoggedIn(GEMINI, said);
  }
  if (exitCode === EXIT.quota || NO_QUOTA.test(said)) {
    return quotaExhausted(GEMINI, said, retryTime(said, saidAt));
  }
  return OVERLOADED.test(said) ? passingFault(GEMINI, said) : null;
}

/** Null unless the program asked for a login although Google had not refused the saved one. */
function loginWasNotChecked(said: string, turnFolder: string): Failure | null {
  if (!ASKS_FOR_LOGIN.test(said)) return null;
  const reason = whyLoginCheckFailed(turnFolder);
  if (reason === null || LOGIN_REFUSED.test(reason)) return null;
  const words = lastWords(reason) || "it gave no reason.";
  return commonCause(GEMINI, words) ?? checkFailed(words);
}

export function diagnoseGemini(
  { events, result }: EventStream,
  { stderr, exitCode }: RawOutput,
  turnFolder: string,
): Diagnosis {
  const option = result === null ? REFUSED_OPTION.exec(stderr)?.[1] : undefined;
  if (option !== undefined) return { failure: optionRefused(GEMINI, `--${option}`) };

  const lastError = events.findLast(({ type }) => type === "error");
  const reported = asText(asFields(result?.error).message) ?? asText(lastError?.message);
  const printed = reported ?? stderr.replace(OWN_SETTINGS_NOTICE, "").replace(UP_TO_CRASH, "");
  const said = lastWords(printed) || `it ${howItEnded(exitCode)}.`;
  const lasting =
    loginWasNotChecked(said, turnFolder) ?? lastingFailure(said, result?.timestamp, exitCode);
  if (lasting !== null) return { failure: lasting };
  if (FULL_SESSION.test(said)) return { failure: contextFull(GEMINI, said), sessionIsSpent: true };
  if (result === null || result.error !== undefined || exitCode) {
    return { failure: execFailed(GEMINI, said), sessionIsSpent: LOST_SESSION.test(said) };
  }
  // A prompt that would overflow is never sent, and the run reports success.
  const neverAsked =
    result.status === "success" && !events.some(({ role }) => role === "assistant");
  const failure = emptyResponse(GEMINI.title, lastWords(reported ?? ""));
  return { failure, sessionIsSpent: neverAsked };
}
