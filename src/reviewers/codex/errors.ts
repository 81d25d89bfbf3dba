import { ClonstError } from "../../api/error.ts";
import { lastWords } from "../common/cli.ts";
import { CODEX } from "./cli.ts";

export const OLDEST_VERSION = "0.144.6";

export const keyHint = (variable: string): string =>
  `The user must set a valid ${variable} in the environment that Clonst starts in; their Codex provider takes its key from there.`;

export const guardRefused = (option: string, version: string): ClonstError =>
  new ClonstError(
    "sandbox_failed",
    `Codex ${version} does not accept the option ${option}, which Clonst needs to confine the reviewer. Clonst works with Codex ${OLDEST_VERSION} to ${CODEX.testedVersion}.`,
    {
      hint: `The user must run \`npm install -g ${CODEX.npmPackage}@${CODEX.testedVersion}\`, or update Clonst. Then repeat this call.`,
    },
  );

export const cannotLimitReads = (reason: string): ClonstError =>
  new ClonstError(
    "sandbox_failed",
    `Codex's sandbox cannot confine the reviewer to the project: ${reason}`,
    {
      hint:
        'Repeat the call with project_path: "" to review the subject alone. ' +
        "Or the user can mend the sandbox (`npm install -g @openai/codex`; on Linux, allow unprivileged user namespaces), " +
        'or set codex_sandbox: "read-only" in config.json: no writes, but the reviewer can then read what the user can.',
    },
  );

export const sandboxOverridden = (message: string): ClonstError =>
  new ClonstError("sandbox_failed", message, {
    hint: "The user must take options such as --yolo, --sandbox and --approve-for-me out of the script that starts Codex, or put the real Codex ahead of it on PATH. A shell alias does not affect Clonst.",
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
      hint ??
      "Repeat this call once. If it fails again, show the user this message and have them run `clonst doctor`.",
  });
