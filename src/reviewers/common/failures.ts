// The failures that every vendor's program can have, with what to do about each.

import { ClonstError, type Failure } from "../../api/error.ts";
import { advice, several, userMust } from "../../api/hints.ts";
import type { Cli } from "./cli.ts";

/** Why a turn gave no answer. */
export interface Diagnosis {
  failure: Failure;
  /** The session is lost or full, and a new one might do better. */
  sessionIsSpent?: boolean;
}

export const notLoggedIn = (cli: Cli, said: string, action = cli.loginAction): Failure => ({
  kind: "not_logged_in",
  message: `${cli.title} has no valid login: ${said}`,
  hint: userMust(action, { retry: true }),
});

/** The login is valid, but its account gives no access. Like a missing login, this calls a fallback. */
export const accountRefused = (problem: string, said: string, action: string): Failure => ({
  kind: "not_logged_in",
  message: `${problem}: ${said}`,
  hint: userMust(action, { retry: true }),
});

export function quotaExhausted(cli: Cli, said: string, retryAt: string | null): Failure {
  const failure: Failure = {
    kind: "quota_exhausted",
    message: `${cli.title} is out of quota: ${said}`,
    hint: { kind: "wait_for_quota" },
  };
  return retryAt === null ? failure : { ...failure, retry_at: retryAt };
}

export const installTestedVersion = (cli: Cli): string =>
  `run \`npm install -g ${cli.npmPackage}@${cli.testedVersion}\`, or update Clonst`;

/** Each option guards a promise or carries the answer, so none is dropped to try again. */
export const optionRefused = (cli: Cli, option: string): Failure => ({
  kind: "sandbox_failed",
  message: `This ${cli.title} refuses ${option}, which Clonst needs to confine it. Version ${cli.testedVersion} takes it.`,
  hint: userMust(installTestedVersion(cli), { retry: true }),
});

export const cannotCloseSecrets = (reason: string): ClonstError =>
  new ClonstError(
    "sandbox_failed",
    `The reviewer cannot be kept from this project's secrets: ${reason}.`,
    {
      hint: { kind: "narrow_or_close_project" },
    },
  );

/** Null where `check` passes, or fails for another reason, which the turn will then report itself. */
export async function sandboxFailureOf(check: () => Promise<unknown>): Promise<Failure | null> {
  try {
    await check();
    return null;
  } catch (error) {
    return error instanceof ClonstError && error.kind === "sandbox_failed" ? error.failure : null;
  }
}

export const emptyResponse = (title: string, said = ""): Failure => ({
  kind: "empty_response",
  message: `${title} finished without an answer. ${said}`.trim(),
  hint: several(
    { kind: "retry" },
    advice("If it happens again, narrow the subject or choose another reviewer."),
  ),
});

export const contextFull = (cli: Cli, said: string): Failure => ({
  kind: "exec_failed",
  message: `The review does not fit the context of ${cli.title}'s model: ${said}`,
  hint: {
    kind: "narrow_or_configure",
    change: `set ${cli.modelKey} in config.json to a model with a larger context`,
  },
});

export const execFailed = (cli: Cli, said: string): Failure => ({
  kind: "exec_failed",
  message: `${cli.title} failed: ${said}`,
  hint: { kind: "check_model", setting: cli.modelKey },
});
