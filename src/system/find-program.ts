import { accessSync, constants, readFileSync, statSync } from "node:fs";
import { type PlatformPath, posix, win32 } from "node:path";

/** What the search asks of the system. Tests replace it to try the rules for Windows anywhere. */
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

function windowsCandidates(name: string, env: NodeJS.ProcessEnv): string[] {
  const searchPath = Object.entries(env).find(([key]) => key.toUpperCase() === "PATH")?.[1];
  const places = placesOf(name, (searchPath ?? "").replaceAll('"', ""), win32);
  if (WINDOWS_ENDINGS.includes(win32.extname(name).toLowerCase())) return places;
  return places.flatMap((place) => WINDOWS_ENDINGS.map((ending) => place + ending));
}

/** Relative places are skipped: the project under review must not get to choose its reviewer. */
function placesOf(name: string, searchPath: string, path: PlatformPath): string[] {
  const isBareName = path.basename(name) === name;
  const folders = searchPath.split(path.delimiter);
  const places = isBareName ? folders.map((folder) => path.join(folder, name)) : [name];
  return places.filter((place) => path.isAbsolute(place));
}

/** The absolute path of a program on `PATH`, or null. */
export function findProgram(name: string, env = process.env, machine = thisMachine): string | null {
  const candidates =
    machine.platform === "win32"
      ? windowsCandidates(name, env)
      : placesOf(name, env.PATH ?? "", posix);
  return candidates.find((file) => machine.isProgram(file)) ?? null;
}
