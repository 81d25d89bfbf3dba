import type { Failure } from "../../api/error.ts";
import { userMust } from "../../api/hints.ts";
import {
  contextFull,
  emptyResponse,
  execFailed,
  howItEnded,
  isoTime,
  lastWords,
  notLoggedIn,
  optionRefused,
  quotaExhausted,
} from "../common/cli.ts";
import { type EventStream, fieldsOf, textOf } from "../common/events.ts";
import type { RawOutput } from "../provider.ts";
import { GEMINI } from "./cli.ts";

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
const REFUSED_OPTION = /^(?:Unknown arguments?|\s*Argument): ([\w-]+)/m;

const MILLISECONDS: Record<string, number> = { h: 3_600_000, m: 60_000, s: 1000, ms: 1 };

/** From words such as "Your quota will reset after 2h3m4s", counted from when they were said. */
function retryTime(said: string, saidAt: unknown): string | null {
  const wait = /(?:reset after|retry in|retry after) ((?:[\d.]{1,20}(?:ms|[hms])){1,4})/i.exec(
    said,
  )?.[1];
  if (wait === undefined) return null;
  const parts = [...wait.matchAll(/([\d.]+)(ms|[hms])/g)];
  const total = parts.reduce(
    (sum, [, amount, unit = ""]) => sum + Number(amount) * (MILLISECONDS[unit] ?? 0),
    0,
  );
  return isoTime((Date.parse(textOf(saidAt) ?? "") || Date.now()) + total);
}

/** Why a turn gave no answer. `sessionIsSpent` is true where a new session might do better. */
export function explain(
  { events, result }: EventStream,
  { stderr, exitCode }: RawOutput,
): { failure: Failure; sessionIsSpent: boolean } {
  const reported =
    textOf(fieldsOf(result?.error).message) ??
    textOf(events.findLast(({ type }) => type === "error")?.message);
  const said =
    lastWords(reported ?? stderr.replace(OWN_SETTINGS_NOTICE, "")) || `it ${howItEnded(exitCode)}.`;
  const final = (failure: Failure): ReturnType<typeof explain> => ({
    failure,
    sessionIsSpent: false,
  });

  const option = result === null ? REFUSED_OPTION.exec(stderr)?.[1] : undefined;
  if (option !== undefined) return final(optionRefused(GEMINI, `--${option}`));
  if (exitCode === EXIT.untrusted) {
    const hint = userMust(
      "let Gemini CLI trust folders under Clonst's home, or choose another reviewer",
    );
    return final({
      kind: "sandbox_failed",
      message: `Gemini CLI refuses the settings that confine it: ${said}`,
      hint,
    });
  }
  if (exitCode === EXIT.noLogin || exitCode === EXIT.keyRefused || NO_LOGIN.test(said)) {
    return final(notLoggedIn(GEMINI, said));
  }
  if (exitCode === EXIT.quota || NO_QUOTA.test(said)) {
    return final(quotaExhausted(GEMINI, said, retryTime(said, result?.timestamp)));
  }
  // A prompt that would overflow is never sent, and the run reports success.
  const neverAsked =
    result?.status === "success" && !events.some((event) => event.role === "assistant");
  if (FULL_SESSION.test(said)) return { failure: contextFull(GEMINI, said), sessionIsSpent: true };
  if (result !== null && result.error === undefined && !exitCode) {
    return {
      failure: emptyResponse(GEMINI.title, lastWords(reported ?? "")),
      sessionIsSpent: neverAsked,
    };
  }
  return { failure: execFailed(GEMINI, said), sessionIsSpent: LOST_SESSION.test(said) };
}
