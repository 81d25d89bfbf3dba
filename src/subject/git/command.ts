// The one way to start git.
// Callers use plumbing alone, which writes no index and runs no hook or diff driver.

import { spawn } from "node:child_process";
import { dirname } from "node:path";
import { type ClonstError, codeOf, invalidInput } from "../../api/error.ts";
import { advice } from "../../api/hints.ts";

/** Where git runs, and with what on top of the common guards. */
export interface GitContext {
  root: string;
  options?: readonly string[];
  env?: Record<string, string>;
  /** Git is ended once it has printed this much. */
  enoughBytes?: number;
}

interface Outcome {
  ok: boolean;
  stdout: Buffer;
  stderr: string;
}

// A git hook exports GIT_DIR and its kin, which would point every command at the hook's repository.
const INHERITED =
  /^GIT_(CONFIG_(GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY_\d+|VALUE_\d+)|CEILING_DIRECTORIES|EXEC_PATH)$/;
const GUARDS = {
  GIT_OPTIONAL_LOCKS: "0",
  // A partial clone would fetch what it lacks, through a program that its configuration names.
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "none",
  GIT_TERMINAL_PROMPT: "0",
  LC_ALL: "C",
  NoDefaultCurrentDirectoryInExePath: "1",
};
const TIME_LIMIT_MS = 120_000;
const KEPT_ERROR_LENGTH = 2000;

const FETCH_FIRST = advice(
  "Clonst never fetches. In a partial clone, run `git diff` on the same commits once, so that git fetches their files.",
);

function guardedEnvironment(): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^GIT_/i.test(name) || INHERITED.test(name),
  );
  return { ...Object.fromEntries(inherited), ...GUARDS };
}

export function tryGit(context: GitContext, args: readonly string[], input = ""): Promise<Outcome> {
  const child = spawn(
    "git",
    ["-C", context.root, "-c", "core.fsmonitor=", ...(context.options ?? []), ...args],
    {
      // Windows looks for a program in the working folder first, so that must not be the project.
      cwd: dirname(process.execPath),
      env: { ...guardedEnvironment(), ...context.env },
      stdio: [input === "" ? "ignore" : "pipe", "pipe", "pipe"],
      windowsHide: true,
    },
  );
  const timer = setTimeout(() => child.kill(), TIME_LIMIT_MS).unref();
  const stdout: Buffer[] = [];
  let stderr = "";
  let wanted = context.enoughBytes ?? Infinity;
  child.stdout?.on("data", (chunk: Buffer) => {
    stdout.push(chunk);
    wanted -= chunk.length;
    if (wanted <= 0) child.kill();
  });
  child.stderr?.on("data", (chunk: Buffer) => {
    stderr = (stderr + chunk.toString()).slice(-KEPT_ERROR_LENGTH);
  });
  // Where git stops reading, its exit code says why.
  child.stdin?.on("error", () => {}).end(input);
  return new Promise<Outcome>((resolve) => {
    const fail = (reason: string): void =>
      resolve({ ok: false, stdout: Buffer.alloc(0), stderr: reason });
    child.on("error", (error) =>
      fail(codeOf(error) === "ENOENT" ? "git is not on PATH" : error.message),
    );
    child.on("close", (code, signal) => {
      if (signal && wanted > 0) fail(`git did not finish (${signal})`);
      else resolve({ ok: code === 0, stdout: Buffer.concat(stdout), stderr: stderr.trim() });
    });
  }).finally(() => clearTimeout(timer));
}

export async function git(
  context: GitContext,
  args: readonly string[],
  input?: string,
): Promise<Buffer> {
  const { ok, stdout, stderr } = await tryGit(context, args, input);
  if (!ok) throw gitFailed(context.root, stderr);
  return stdout;
}

/** The answer to a question that git may have none to. */
export async function askGit(context: GitContext, ...args: string[]): Promise<string | null> {
  const { ok, stdout } = await tryGit(context, args);
  return ok ? stdout.toString().trim() : null;
}

export function gitFailed(root: string, reason: string): ClonstError {
  const message = `Git could not read ${root}: ${reason}`;
  const lacksObjects = /promisor|lazy fetch|is missing/.test(reason);
  return invalidInput(message, lacksObjects ? FETCH_FIRST : { kind: "fix_git" });
}

/** Splits what git prints under `-z`. */
export const fieldsOf = (output: Buffer): string[] => output.toString().split("\0").slice(0, -1);
