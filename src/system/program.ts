// The one way to start a program, for health checks and reviews alike.
import { type ChildProcess, spawn, type StdioOptions } from "node:child_process";
import { commandLine } from "./command-line.ts";
import { findProgram } from "./find-program.ts";
import { endTree } from "./process.ts";

interface Place {
  env?: NodeJS.ProcessEnv;
  cwd?: string;
}

export interface ProgramResult {
  stdout: string;
  stderr: string;
  /** Null where it could not start, or was ended. */
  exitCode: number | null;
}

const MAX_OUTPUT_CHARACTERS = 4_000_000;

/** Starts a name on `PATH`, or an absolute path, as the root of a tree of its own. Null where there is no such program. */
export function startProgram(
  program: string,
  args: readonly string[],
  { env = process.env, cwd, stdio }: Place & { stdio: StdioOptions },
): ChildProcess | null {
  const found = findProgram(program, env);
  if (found === null) return null;
  const line = commandLine(found, args);
  return spawn(line.file, line.args, {
    cwd,
    env: process.platform === "win32" ? { ...env, NoDefaultCurrentDirectoryInExePath: "1" } : env,
    stdio,
    detached: true,
    windowsHide: true,
    windowsVerbatimArguments: line.verbatim,
  });
}

/** Ends what is left of a child's tree. Windows may reuse a pid as soon as its process is gone. */
export function endChild(child: ChildProcess, mark: string | null = null): void {
  const exited = child.exitCode !== null || child.signalCode !== null;
  if (child.pid !== undefined && !(exited && process.platform === "win32")) {
    endTree({ pid: child.pid, mark });
  }
}

/** Runs a short command, such as `--version`, with no input. Null where there is no such program. */
export async function runProgram(
  program: string,
  args: readonly string[],
  {
    signal,
    timeoutMs = 30_000,
    ...place
  }: Place & { signal?: AbortSignal; timeoutMs?: number } = {},
): Promise<ProgramResult | null> {
  signal?.throwIfAborted();
  const child = startProgram(program, args, { ...place, stdio: ["ignore", "pipe", "pipe"] });
  if (child === null) return null;
  const result: ProgramResult = { stdout: "", stderr: "", exitCode: null };
  const end = (): void => {
    endChild(child);
    // A stray descendant may hold the pipes open.
    child.stdout?.destroy();
    child.stderr?.destroy();
  };
  for (const name of ["stdout", "stderr"] as const) {
    child[name]?.setEncoding("utf8").on("data", (text: string) => {
      result[name] += text;
      if (result[name].length > MAX_OUTPUT_CHARACTERS) end();
    });
  }
  const timer = setTimeout(end, timeoutMs);
  signal?.addEventListener("abort", end);
  await new Promise<void>((resolve) => {
    child.on("error", (error) => resolve(void (result.stderr += error.message)));
    // A helper that a wrapper script left in the background would hold the pipes open, and outlive the call.
    child.on("exit", () => endChild(child));
    child.on("close", (code) =>
      resolve(void (result.exitCode = child.pid === undefined ? null : code)),
    );
  });
  clearTimeout(timer);
  signal?.removeEventListener("abort", end);
  signal?.throwIfAborted();
  return result;
}
