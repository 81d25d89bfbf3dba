// What vendors' programs have in common: how they are found, and how their failures are worded.

import { stripVTControlCharacters } from "node:util";
import { ClonstError, type Failure } from "../../api/error.ts";
import { advice, type Hint, several, tryAgain, userMust } from "../../api/hints.ts";
import { findProgram } from "../../system/find-program.ts";
import { runProgram } from "../../system/program.ts";
import type { Health } from "../provider.ts";

export interface Cli {
  program: string;
  title: string;
  npmPackage: string;
  /** The release against which the guards are tested. */
  testedVersion: string;
  loginHint: Hint;
  modelKey: string;
}

const MAX_MESSAGE_CHARACTERS = 2000;

/** The end of what a program printed, where its reason usually stands, without stack frames. */
export function lastWords(output: string): string {
  const lines = stripVTControlCharacters(output.slice(-50 * MAX_MESSAGE_CHARACTERS)).split(
    /[\r\n]+/,
  );
  const text = lines
    .filter((line) => !line.startsWith("    at "))
    .join("\n")
    .trim();
  return text.length > MAX_MESSAGE_CHARACTERS ? `…${text.slice(-MAX_MESSAGE_CHARACTERS)}` : text;
}

export const howItEnded = (exitCode: number | null): string =>
  exitCode === null || exitCode === 0
    ? "ended before it had finished"
    : `exited with status ${exitCode}`;

const installHint = (cli: Cli): Hint => userMust(`run \`npm install -g ${cli.npmPackage}\``);

export const notInstalled = (cli: Cli): ClonstError =>
  new ClonstError("cli_not_found", `${cli.title} (\`${cli.program}\`) was not found on PATH.`, {
    hint: several(installHint(cli), { kind: "then_retry" }),
  });

export function requireProgram(cli: Cli): void {
  if (findProgram(cli.program) === null) throw notInstalled(cli);
}

/** The last one printed, since a version manager may name its own first. */
export const versionIn = (output: string): string | null =>
  output.match(/\d+\.\d+\.\d+\S*/g)?.at(-1) ?? null;

/** Leaves `logged_in` open. */
export async function installedHealth(
  cli: Cli,
  env: NodeJS.ProcessEnv,
  program = cli.program,
): Promise<Health> {
  const run = await runProgram(program, ["--version"], { env });
  if (run === null) {
    return { available: false, version: null, logged_in: null, hint: installHint(cli) };
  }
  if (run.exitCode !== 0) {
    const hint = several(
      advice(`\`${cli.program} --version\` failed: ${lastWords(run.stderr)}`),
      installHint(cli),
    );
    return { available: false, version: null, logged_in: null, hint };
  }
  return { available: true, version: versionIn(run.stdout), logged_in: null, hint: null };
}

export const notLoggedIn = (cli: Cli, said: string): Failure => ({
  kind: "not_logged_in",
  message: `${cli.title} has no valid login: ${said}`,
  hint: several(cli.loginHint, { kind: "then_retry" }),
});

export const quotaExhausted = (cli: Cli, said: string, retryAt: string | null): Failure => ({
  kind: "quota_exhausted",
  message: `${cli.title} is out of quota: ${said}`,
  hint: { kind: "wait_for_quota" },
  ...(retryAt !== null && { retry_at: retryAt }),
});

/** Every option that Clonst passes guards a promise or carries the answer, so none is dropped to try again. */
export const optionRefused = (cli: Cli, option: string): Failure => ({
  kind: "sandbox_failed",
  message: `This ${cli.title} refuses ${option}, which Clonst needs to confine it. Version ${cli.testedVersion} takes it.`,
  hint: userMust(
    `run \`npm install -g ${cli.npmPackage}@${cli.testedVersion}\`, or update Clonst if the installed one is newer`,
  ),
});

export const emptyResponse = (title: string, said = ""): Failure => ({
  kind: "empty_response",
  message: `${title} finished without an answer. ${said}`.trim(),
  hint: several(
    tryAgain(),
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

/** Null for a time that no date can hold. */
export const isoTime = (milliseconds: number): string | null => new Date(milliseconds).toJSON();
