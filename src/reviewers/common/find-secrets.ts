import { type Dirent, existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import { codeOf } from "../../api/error.ts";
import { pathMatcher } from "../../settings/deny-read.ts";

export interface Secrets {
  /** Relative to the project, with `/`. The empty path is the project itself. */
  inside: Set<string>;
  /** Absolute: secrets in the system folders that the sandbox can read. */
  outside: Set<string>;
  /** How many entries each folder holds itself. */
  sizes: Map<string, number>;
}

/** History holds every secret that was ever committed. */
export const HISTORY_FOLDERS = [".git", ".hg", ".svn", ".jj"];
const SYSTEM_FOLDER = /^\/(etc|usr)\/./;
const FOLDERS_BETWEEN_PAUSES = 300;

/** An expression for at least the names that a pattern's last segment matches. What is hard to translate matches all. */
function roughName(pattern: string): string {
  if (/[[\\]/.test(pattern)) return ".*";
  const segment = pattern.trim().replace(/\/$/, "").split("/").at(-1) ?? "";
  return segment
    .split(/[*?\s]+/)
    .map((literal) => literal.replaceAll(/[^\w]/g, "\\$&"))
    .join(".*");
}

/** Full patterns are slow, and most names can match none, so one expression first rules those out. */
function secretMatcher(patterns: readonly string[]): (name: string, path: string) => boolean {
  const names = patterns.filter((pattern) => !pattern.startsWith("!")).map(roughName);
  const mayMatch = new RegExp(`^\\s*(?:${names.join("|")})\\s*$`, "is");
  const matches = pathMatcher(patterns);
  return (name, path) =>
    HISTORY_FOLDERS.includes(name.toLowerCase()) || (mayMatch.test(name) && matches(path));
}

const isRepository = (entries: Dirent[]): boolean =>
  ["HEAD", "objects", "refs"].every((name) => entries.some((entry) => entry.name === name));

/** Null for a folder that cannot be listed, and so cannot be searched. */
function list(folder: string): Dirent[] | null {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    return codeOf(error) === "ENOENT" ? [] : null;
  }
}

/** Walks the project for what the reviewer must not read. `privateFolders` count where the sandbox would show them. */
export async function findSecrets(
  root: string,
  patterns: readonly string[],
  privateFolders: readonly string[],
  signal?: AbortSignal,
): Promise<Secrets> {
  const found: Secrets = { inside: new Set(), outside: new Set(), sizes: new Map() };
  const isSecret = secretMatcher(patterns);
  const addTarget = (path: string, isLink: boolean): void => {
    if (!existsSync(path)) return;
    const real = realpathSync(path);
    const name = relative(root, real).split(sep).join("/");
    if (name !== ".." && !name.startsWith("../") && !isAbsolute(name)) {
      if (name !== "" || !isLink) found.inside.add(name);
    } else if (
      SYSTEM_FOLDER.test(real) &&
      !root.startsWith(real + sep) &&
      (!isLink || statSync(real).isFile())
    ) {
      found.outside.add(real);
    }
  };
  for (const folder of privateFolders) addTarget(folder, false);

  const folders = [""];
  for (const [index, folder] of folders.entries()) {
    if (index % FOLDERS_BETWEEN_PAUSES === FOLDERS_BETWEEN_PAUSES - 1) {
      await breathe(undefined, { signal });
    }
    const entries = found.inside.has(folder) ? null : list(join(root, folder));
    if (entries === null || isRepository(entries)) {
      found.inside.add(folder);
      continue;
    }
    found.sizes.set(folder, entries.length);
    for (const entry of entries) {
      const path = folder === "" ? entry.name : `${folder}/${entry.name}`;
      const isLink = entry.isSymbolicLink();
      // A link may lead to a file or to a folder.
      const secret =
        (!entry.isDirectory() && isSecret(entry.name, path)) ||
        ((entry.isDirectory() || isLink) && isSecret(entry.name, `${path}/`));
      if (!secret && !entry.isDirectory()) continue;
      // A name that is not UTF-8 cannot be passed on, so its folder stands for it.
      if (entry.name.includes("\uFFFD") && !existsSync(join(root, path))) found.inside.add(folder);
      else if (!secret) folders.push(path);
      else if (isLink) addTarget(join(root, path), true);
      else found.inside.add(path);
    }
  }
  return found;
}
