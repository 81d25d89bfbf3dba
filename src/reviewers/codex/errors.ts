import { ClonstError } from "../../review/error.ts";

export const OLDEST_VERSION = "0.144.6";
const TESTED_VERSION = "0.177.3";

export const INSTALL_HINT = "The user must run `npm install -g @openai/codex`, then `codex login`, in a terminal.";
export const LOGIN_HINT = "The user must run `codex login` in a terminal.";
export const keyHint = (variable: string): string =>
  `The user must set a valid ${variable} in the environment that Clonst starts in; their Codex provider takes its key from there.`;

/** The end of a program's output, where its reason usually stands. */
export const lastWords = (output: string): string => output.trim().slice(-2000);

export const notInstalled = (): ClonstError =>
  new ClonstError("cli_not_found", "The Codex CLI was not found on PATH.", {
    hint: `${INSTALL_HINT} Then repeat this call.`,
  });

export const guardRefused = (option: string, version: string): ClonstError =>
  new ClonstError(
    "sandbox_failed",
    `Codex ${version} does not accept the option ${option}, which Clonst needs to confine the reviewer. Clonst works with Codex ${OLDEST_VERSION} to ${TESTED_VERSION}.`,
    {
      hint: `The user must run \`npm install -g @openai/codex@${TESTED_VERSION}\`, or update Clonst. Then repeat this call.`,
    },
  );

export const cannotLimitReads = (reason: string): ClonstError =>
  new ClonstError("sandbox_failed", `Codex's sandbox cannot confine the reviewer to the project: ${reason}`, {
    hint:
      'Repeat the call with project_path: "" to review the subject alone. ' +
      "Or the user can mend the sandbox (`npm install -g @openai/codex`; on Linux, allow unprivileged user namespaces), " +
      'or set codex_sandbox: "read-only" in config.json: no writes, but the reviewer can then read what the user can.',
  });

export const commandsCouldNotStart = (reason: string): ClonstError =>
  new ClonstError(
    "sandbox_failed",
    `The reviewer's commands could not start, so its answer does not count: ${reason}`,
    {
      hint:
        'Repeat the call with project_path: "" to review the subject alone. ' +
        "The user can run `clonst doctor`; on Linux, Codex's sandbox needs unprivileged user namespaces.",
    },
  );

export const codexFailed = (message: string, hint?: string): ClonstError =>
  new ClonstError("exec_failed", `Codex failed: ${lastWords(message) || "it gave no reason."}`, {
    hint:
      hint ?? "Repeat this call once. If it fails again, show the user this message and have them run `clonst doctor`.",
  });
