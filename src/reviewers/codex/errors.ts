import { ClonstError, type Failure } from "../../api/error.ts";
import { type Hint, userCan, userMust } from "../../api/hints.ts";
import { lastWords } from "../common/cli.ts";
import { installTestedVersion } from "../common/failures.ts";
import { CODEX } from "./cli.ts";

export const OLDEST_VERSION = "0.144.6";

export const setKeyAction = (variable: string): string =>
  `set a valid ${variable} in the environment that Clonst starts in, where Codex's provider finds its key`;

export const sandboxFailed = (message: string, hint: Hint): ClonstError =>
  new ClonstError("sandbox_failed", message, { hint });

export const guardRefused = (option: string, version: string): ClonstError =>
  sandboxFailed(
    `Codex ${version} does not accept the option ${option}, which Clonst needs to confine the reviewer. Clonst works with Codex ${OLDEST_VERSION} to ${CODEX.testedVersion}.`,
    userMust(installTestedVersion(CODEX), { retry: true }),
  );

const SANDBOX_FIXES: Partial<Record<NodeJS.Platform, string>> = {
  linux: "update Codex and allow unprivileged user namespaces",
  darwin: "update Codex and start Clonst outside any other sandbox",
  win32: "set up Codex's elevated Windows sandbox, or run Clonst under WSL",
};

export function sandboxAdvice(platform = process.platform): Hint {
  const fix = SANDBOX_FIXES[platform] ?? "update Codex";
  return userCan(
    `${fix}. Or codex_sandbox: "read-only" in config.json gives a shell that cannot write, but reads every file`,
  );
}

export const cannotLimitReads = (reason: string): ClonstError =>
  sandboxFailed(
    `Codex's sandbox cannot confine the reviewer to the project: ${reason}`,
    sandboxAdvice(),
  );

export const overruledByWorkspace = (notice: string): ClonstError =>
  sandboxFailed(
    `An administrator's requirements for Codex replace Clonst's sandbox: ${notice}`,
    userCan(
      "ask the administrator to allow custom permission profiles and the approval policy `never`",
    ),
  );

export const serverForcedOn = (name: string): ClonstError =>
  sandboxFailed(
    `Codex's MCP server ${name} cannot be switched off, and its tools run outside any sandbox.`,
    userCan(
      "ask the administrator to take `enabled = true` out of that server's entry in managed_config.toml",
    ),
  );

export const sandboxOverridden = (message: string): ClonstError =>
  sandboxFailed(
    message,
    userMust(
      "take options such as --yolo, --sandbox and --approve-for-me out of the script that starts Codex, or put the real Codex ahead of it on PATH",
    ),
  );

export const commandsDidNotRun = (reason: string): ClonstError =>
  sandboxFailed(
    `None of the reviewer's commands ran, so its answer does not count: ${reason}`,
    userMust(
      'set project_reads: "look_ups" in config.json and remove any codex_sandbox there, so that no shell is needed, or fix what this message names',
      { retry: true },
    ),
  );

export const codexFailed = (said: string, hint: Hint): Failure => ({
  kind: "exec_failed",
  message: `Codex failed: ${lastWords(said) || "it gave no reason."}`,
  hint,
});
