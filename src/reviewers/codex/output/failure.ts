// Codex reports a failure as text alone. This says what each text means.

import type { Failure } from "../../../api/error.ts";
import { userMust } from "../../../api/hints.ts";
import { commonCause, passingFault } from "../../common/causes.ts";
import { isoTime, lastWords } from "../../common/cli.ts";
import { accountRefused, notLoggedIn, quotaExhausted } from "../../common/failures.ts";
import { CODEX } from "../cli.ts";
import { codexFailed, guardRefused, setKeyAction } from "../errors.ts";
import type { LaunchRecord } from "../launch-record.ts";
import { refusedOption } from "../options.ts";

export interface CodexDiagnosis {
  failure: Failure;
  /** Set for the few causes that a new session is known to remove. Nothing else is sent again. */
  cause?: "session lost" | "session full" | "instructions refused";
}

const CLOSED_WORKSPACE =
  /deactivated_workspace|account_deactivated|workspace missing from routing/i;
const NO_SUBSCRIPTION = /upgrade to plus: |usage_not_included/i;
const QUOTA =
  /hit your usage limit|usage_limit_reached|quota exceeded|insufficient_quota|out of credits|spend cap/i;
const LOGIN =
  /status:? 401|401 unauthorized|unauthorized \(401\)|not logged in|(log|sign) ?in again|token could not be refreshed|missing environment variable/i;
const OLD_RELEASE = /requires a newer version of Codex/i;
const FULL_SESSION = /ran out of room|context_length_exceeded/i;
const REFUSED_INSTRUCTIONS = /instructions are (not valid|required)|invalid instructions/i;
const PASSING =
  /exceeded retry limit|at capacity|high demand|stream disconnected|status:? (408|429|5\d\d)|timed out|rate limit/i;
const LOST_SESSION =
  /no rollout found|no saved session found|thread not found|failed to (load|read) (rollout|thread)/i;
const RETRY_TIME =
  /try again at (?:(\w{3} \d{1,2})(?:st|nd|rd|th)?, (\d{4}) )?(\d{1,2}):(\d\d)\s([AP])M/i;

const FIX_THE_CAUSE = userMust("fix what this message names; `clonst doctor` checks the set-up");

/** Codex prints local time: `at 6:31 AM` for today, else `at Dec 26th, 2026 6:31 AM`. */
export function retryTime(text: string, startedAt: number): string | null {
  const [, day, year, hour, minute, half] = RETRY_TIME.exec(text) ?? [];
  if (hour === undefined) return null;
  const time = day === undefined ? new Date(startedAt) : new Date(`${day} ${year}`);
  const afternoon = half?.toUpperCase() === "P" ? 12 : 0;
  time.setHours((Number(hour) % 12) + afternoon, Number(minute), 0, 0);
  const ranPastMidnight = day === undefined && time.getTime() < startedAt - 3_600_000;
  if (ranPastMidnight) time.setDate(time.getDate() + 1);
  return isoTime(time.getTime());
}

function loginFailure(said: string, keyVariable: string | null): Failure | null {
  if (CLOSED_WORKSPACE.test(said)) {
    const action = "ask its administrator, or run `codex login` and choose another workspace";
    return accountRefused("The ChatGPT workspace of Codex's login is closed", said, action);
  }
  if (NO_SUBSCRIPTION.test(said)) {
    const action = "renew the subscription, or run `codex login` with another account";
    return accountRefused("Codex's login has no subscription that includes Codex", said, action);
  }
  if (!LOGIN.test(said)) return null;
  return notLoggedIn(CODEX, said, keyVariable === null ? undefined : setKeyAction(keyVariable));
}

/** The hint for an unknown refusal does not say to repeat it: it may have been one of policy. */
function providerFailure(said: string): Failure {
  if (OLD_RELEASE.test(said)) {
    const action = `run \`npm install -g ${CODEX.npmPackage}@latest\`, or set codex_model in config.json to an older model`;
    return codexFailed(said, userMust(action, { retry: true }));
  }
  const common = commonCause(CODEX, said);
  if (common !== null) return common;
  if (PASSING.test(said)) return passingFault(CODEX, said);
  if (!/model|effort/i.test(said)) return codexFailed(said, FIX_THE_CAUSE);
  const action =
    "set codex_model and codex_reasoning_effort in config.json, or the model in Codex's own config.toml, to what the account offers";
  return codexFailed(said, userMust(action, { retry: true }));
}

export const lostSession = (): CodexDiagnosis => ({
  failure: codexFailed("it does not know this review's session.", { kind: "retry" }),
  cause: "session lost",
});

/** For the text of `turn.failed`. */
export function diagnoseTurn(text: string, launch: LaunchRecord): CodexDiagnosis {
  const said = lastWords(text);
  if (QUOTA.test(said)) {
    return { failure: quotaExhausted(CODEX, said, retryTime(said, launch.startedAt)) };
  }
  if (FULL_SESSION.test(said)) {
    return { failure: codexFailed(said, { kind: "narrow_subject" }), cause: "session full" };
  }
  if (REFUSED_INSTRUCTIONS.test(said)) {
    return { failure: codexFailed(said, FIX_THE_CAUSE), cause: "instructions refused" };
  }
  return { failure: loginFailure(said, launch.keyVariable) ?? providerFailure(said) };
}

/** For the output of any command of Codex's that ended before it had begun its work. */
export function startFailure(output: string, keyVariable: string | null): Failure {
  const said = lastWords(output);
  const known = loginFailure(said, keyVariable) ?? commonCause(CODEX, said);
  return known ?? codexFailed(said, FIX_THE_CAUSE);
}

/** For the stderr of a `codex exec` that ended before its turn began. */
export function diagnoseStart(stderr: string, launch: LaunchRecord): CodexDiagnosis {
  const option = refusedOption(stderr);
  if (option !== null) return { failure: guardRefused(option, launch.version).failure };
  if (LOST_SESSION.test(stderr)) return lostSession();
  if (stderr.includes("already has an active writer")) {
    const hint = userMust("close the Codex that has this session open", { retry: true });
    return { failure: codexFailed(stderr, hint) };
  }
  return { failure: startFailure(stderr, launch.keyVariable) };
}
