import { ClonstError } from "../../api/error.ts";
import { advice, type Hint, several, userCan, userMust } from "../../api/hints.ts";
import { lastWords } from "../common/cli.ts";
import { CODEX } from "./cli.ts";

export const OLDEST_VERSION = "0.144.6";

export const keyHint = (variable: string): Hint =>
  userMust(
    `set a valid ${variable} in the environment that Clonst starts in; the Codex provider takes its key from there`,
  );

export const guardRefused = (option: string, version: string): ClonstError =>
  new ClonstError(
    "sandbox_failed",
    `Codex ${version} does not accept the option ${option}, which Clonst needs to confine the reviewer. Clonst works with Codex ${OLDEST_VERSION} to ${CODEX.testedVersion}.`,
    {
      hint: userMust(
        `run \`npm install -g ${CODEX.npmPackage}@${CODEX.testedVersion}\`, or update Clonst`,
        { retry: true },
      ),
    },
  );

export const cannotLimitReads = (reason: string): ClonstError =>
  new ClonstError(
    "sandbox_failed",
    `Codex's sandbox cannot confine the reviewer to the project: ${reason}`,
    {
      hint: several(
        { kind: "close_project" },
        userCan(
          "also fix the sandbox (`npm install -g @openai/codex`; on Linux, allow unprivileged user namespaces), " +
            'or set codex_sandbox: "read-only" in config.json: no writes, but the reviewer can then read every file of that account',
        ),
      ),
    },
  );

export const sandboxOverridden = (message: string): ClonstError =>
  new ClonstError("sandbox_failed", message, {
    hint: several(
      userMust(
        "take options such as --yolo, --sandbox and --approve-for-me out of the script that starts Codex, or put the real Codex ahead of it on PATH",
      ),
      advice("A shell alias does not affect Clonst."),
    ),
  });

export const commandsCouldNotStart = (reason: string): ClonstError =>
  new ClonstError(
    "sandbox_failed",
    `The reviewer's commands could not start, so its answer does not count: ${reason}`,
    {
      hint: several(
        { kind: "close_project" },
        userCan(
          "run `clonst doctor`; on Linux, Codex's sandbox needs unprivileged user namespaces",
        ),
      ),
    },
  );

export const codexFailed = (message: string, hint?: Hint): ClonstError =>
  new ClonstError("exec_failed", `Codex failed: ${lastWords(message) || "it gave no reason."}`, {
    hint: hint ?? { kind: "retry_then_doctor" },
  });
