// Codex reports a failure as text alone. This says what each text means.

import { ClonstError } from "../../api/error.ts";
import { advice, several, tryAgain, userMust } from "../../api/hints.ts";
import { isoTime, lastWords, notLoggedIn, quotaExhausted } from "../common/cli.ts";
import { CODEX } from "./cli.ts";
import { codexFailed, guardRefused, keyHint } from "./errors.ts";
import type { Notes } from "./notes.ts";
import { refusedOption } from "./options.ts";

export interface Diagnosis {
  error: ClonstError;
  /** `refused` is the provider's HTTP 400, which Codex passes on as bare text with no status. */
  cause?: "lost" | "full" | "refused" | "option";
}

const QUOTA =
  /hit your usage limit|usage_limit_reached|quota exceeded|insufficient_quota|out of credits|spend cap|upgrade to plus/i;
const LOGIN =
  /status:? 401|401 unauthorized|not logged in|(log|sign) ?in again|token could not be refreshed|missing environment variable/i;
const TRANSIENT =
  /exceeded retry limit|at capacity|high demand|stream disconnected|status:? (408|429|5\d\d)|connection failed|error sending request|timed out|rate limit/i;
const OTHER_STATUS = /unexpected status (?!400)\d{3}/;

/** Codex prints local time: `at 6:31 AM` for today, else `at Dec 26th, 2026 6:31 AM`. */
export function retryTime(text: string, startedAt: number): string | null {
  const [, day, year, hour, minute, half] =
    /try again at (?:(\w{3} \d{1,2})(?:st|nd|rd|th)?, (\d{4}) )?(\d{1,2}):(\d\d)\s([AP])M/i.exec(
      text,
    ) ?? [];
  if (hour === undefined) return null;
  const time = day === undefined ? new Date(startedAt) : new Date(`${day} ${year}`);
  time.setHours((Number(hour) % 12) + (half?.toUpperCase() === "P" ? 12 : 0), Number(minute), 0, 0);
  // The turn ran past midnight.
  if (day === undefined && time.getTime() < startedAt - 3_600_000) time.setDate(time.getDate() + 1);
  return isoTime(time.getTime());
}

function accountProblem(text: string, notes: Notes): ClonstError | null {
  if (QUOTA.test(text)) {
    return ClonstError.from(
      quotaExhausted(CODEX, lastWords(text), retryTime(text, notes.startedAt)),
    );
  }
  if (!LOGIN.test(text)) return null;
  const loginHint = notes.keyVariable === null ? CODEX.loginHint : keyHint(notes.keyVariable);
  return ClonstError.from(notLoggedIn({ ...CODEX, loginHint }, lastWords(text)));
}

export const lostSession = (): Diagnosis => ({
  error: codexFailed(
    "it does not know this review's session.",
    several(tryAgain(), advice("The review goes on in a new session.")),
  ),
  cause: "lost",
});

/** For the text of `turn.failed`. */
export function diagnoseTurn(text: string, notes: Notes): Diagnosis {
  const account = accountProblem(text, notes);
  if (account !== null) return { error: account };
  if (/ran out of room|context_length_exceeded/i.test(text)) {
    return {
      error: codexFailed(text, { kind: "narrow_subject" }),
      cause: "full",
    };
  }
  if (TRANSIENT.test(text)) {
    return {
      error: codexFailed(
        text,
        advice("The provider or the network had a passing fault. Try again in a minute."),
      ),
    };
  }
  const hint = /model|effort/i.test(text)
    ? userMust(
        "set codex_model and codex_reasoning_effort in config.json, or the model in Codex's own config.toml, to what the account offers",
        { retry: true },
      )
    : undefined;
  return { error: codexFailed(text, hint), ...(!OTHER_STATUS.test(text) && { cause: "refused" }) };
}

/** For the stderr of a Codex that ended before a turn began. */
export function diagnoseStart(stderr: string, notes: Notes): Diagnosis {
  const option = refusedOption(stderr);
  if (option !== null) return { error: guardRefused(option, notes.version), cause: "option" };
  if (
    /no rollout found|no saved session found|thread not found|failed to (load|read) (rollout|thread)/i.test(
      stderr,
    )
  ) {
    return lostSession();
  }
  if (stderr.includes("already has an active writer")) {
    return {
      error: codexFailed(
        stderr,
        userMust("close the Codex that has this session open", { retry: true }),
      ),
    };
  }
  return { error: accountProblem(stderr, notes) ?? codexFailed(stderr) };
}
