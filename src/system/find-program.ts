import { accessSync, constants, readFileSync, statSync } from "node:fs";
import { posix, win32 } from "node:path";

/** What finding a program asks of the system, so that the rules for Windows can be tested anywhere. */
export interface Machine {
  platform: NodeJS.Platform;
  isProgram(path: string): boolean;
  readText(path: string): string;
}

export const thisMachine: Machine = {
  platform: process.platform,
  isProgram(path) {
    try {
      if (statSync(path, { throwIfNoEntry: false })?.isFile() !== true) return false;
      accessSync(path, constants.X_OK);
      return true;
    } catch {
      return false;
    }
  },
  readText: (path) => readFileSync(path, "utf8"),
};

const WINDOWS_ENDINGS = [".com", ".exe", ".bat", ".cmd"];

/**
 * The absolute path of a program on `PATH`, or null. Relative entries and names are skipped: the current folder
 * may be the project under review, which must not get to choose its reviewer.
 */
export function findProgram(name: string, env = process.env, machine = thisMachine): string | null {
  const windows = machine.platform === "win32";
  const path = windows ? win32 : posix;
  const endings =
    windows && !WINDOWS_ENDINGS.includes(path.extname(name).toLowerCase()) ? WINDOWS_ENDINGS : [""];
  const searchPath = windows
    ? Object.entries(env).find(([key]) => key.toUpperCase() === "PATH")?.[1]
    : env.PATH;
  const folders = (searchPath ?? "")
    .split(path.delimiter)
    .map((entry) => (windows ? entry.replaceAll('"', "") : entry));
  const places =
    path.basename(name) === name ? folders.map((folder) => path.join(folder, name)) : [name];
  return (
    places
      .filter((place) => path.isAbsolute(place))
      .flatMap((place) => endings.map((ending) => place + ending))
      .find((file) => machine.isProgram(file)) ?? null
  );
}
