// The operating system's own programs. They run synchronously, because shutdown cannot wait.

import { spawnSync } from "node:child_process";
import { win32 } from "node:path";

/** Runs a program of the system and gives its output. Null where it failed. */
export type SystemTool = (file: string, args: string[]) => string | null;

export const runSystemTool: SystemTool = (file, args) => {
  const { status, stdout } = spawnSync(file, args, {
    encoding: "utf8",
    // A start time must read the same in every process that asks for it.
    env: { ...process.env, LC_ALL: "C", TZ: "UTC" },
    maxBuffer: 256 * 1024 * 1024,
    timeout: 10_000,
    windowsHide: true,
  });
  return status === 0 ? stdout : null;
};

/** An absolute path, so that no program in the current folder can stand in for the system's. */
export const windowsTool = (name: string): string =>
  win32.join(process.env.SystemRoot ?? "C:\\Windows", "System32", name);
