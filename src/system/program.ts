// The one way to start a program, for health checks and reviews alike.

import { type ChildProcess, spawn, type StdioOptions } from "node:child_process";
import { commandLine } from "./command-line.ts";
import { findProgram } from "./find-program.ts";
import { withHiddenConsole } from "./hidden-console.ts";
import { endTree } from "./tree.ts";

interface Place {
  env?: NodeJS.ProcessEnv;
  cwd?: string;
}

interface StartOptions extends Place {
  stdio: StdioOptions;
  /** Whether the program must go on if Clonst is killed. True unless said otherwise. */
  outlivesClonst?: boolean;
}

interface RunOptions extends Place {
  signal?: AbortSignal;
  timeoutMs?: number;
  input?: string | undefined;
  /** The program is ended once it has printed more. */
  maxCharacters?: number;
}

export interface ProgramResult {
  stdout: string;
  stderr: string;
  /** Null where it could not start, or was ended. */
  exitCode: number | null;
}

const MAX_OUTPUT_CHARACTERS = 4_000_000;
const isWindows = process.platform === "win32";

/**
 * Starts a name on `PATH`, or an absolute path, as the root of a tree of its own.
 * Null where there is no such program.
 */
export function startProgram(
  program: string,
  args: readonly string[],
  { env = process.env, cwd, stdio, outlivesClonst = true }: StartOptions,
): ChildProcess | null {
  const found = findProgram(program, env);
  if (found === null) return null;
  const direct = commandLine(found, args);
  // A detached program leads a process group, by which its tree is ended. Windows has no groups.
  if (!isWindows) return spawn(direct.file, direct.args, { cwd, env, stdio, detached: true });

  const line = outlivesClonst ? withHiddenConsole(direct) : direct;
  return spawn(line.file, line.args, {
    cwd,
    env: { ...env, NoDefaultCurrentDirectoryInExePath: "1" },
    stdio,
    detached: outlivesClonst,
    windowsHide: true,
    windowsVerbatimArguments: line.verbatim,
  });
}

/** Ends what is left of a child's tree. */
export function endChild(child: ChildProcess, mark: string | null = null): void {
  if (child.pid === undefined) return;
  const hasExited = child.exitCode !== null || child.signalCode !== null;
  // Windows may reuse a pid as soon as its process is gone.
  if (hasExited && isWindows) return;
  endTree({ pid: child.pid, mark });
}

/** Gathers the output until the pipes close. Calls `onOverflow` where there is too much of it. */
function resultOfChild(
  child: ChildProcess,
  limit: number,
  onOverflow: () => void,
): Promise<ProgramResult> {
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name]?.setEncoding("utf8").on("data", (text: string) => {
      output[name] += text;
      if (output[name].length > limit) onOverflow();
    });
  }
  return new Promise((resolve) => {
    child.on("error", (error) => {
      resolve({ stdout: output.stdout, stderr: output.stderr + error.message, exitCode: null });
    });
    child.on("close", (exitCode) => resolve({ ...output, exitCode }));
  });
}

/** Runs a short command, such as `--version`. Null where there is no such program. */
export async function runProgram(
  program: string,
  args: readonly string[],
  {
    env,
    cwd,
    signal,
    timeoutMs = 30_000,
    input,
    maxCharacters = MAX_OUTPUT_CHARACTERS,
  }: RunOptions = {},
): Promise<ProgramResult | null> {
  signal?.throwIfAborted();
  const stdio: StdioOptions = [input === undefined ? "ignore" : "pipe", "pipe", "pipe"];
  const child = startProgram(program, args, { env, cwd, stdio, outlivesClonst: false });
  if (child === null) return null;
  // Where the program stops reading, its exit code says why.
  child.stdin?.on("error", () => {}).end(input);
  const end = (): void => {
    endChild(child);
    // A stray descendant may hold the pipes open.
    child.stdout?.destroy();
    child.stderr?.destroy();
  };
  // What a wrapper script left in the background would hold the pipes open, and outlive the call.
  child.on("exit", () => endChild(child));
  const timer = setTimeout(end, timeoutMs);
  signal?.addEventListener("abort", end);
  const result = await resultOfChild(child, maxCharacters, end);
  clearTimeout(timer);
  signal?.removeEventListener("abort", end);
  signal?.throwIfAborted();
  return result;
}
