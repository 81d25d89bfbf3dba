// Walks a project for what a reviewer's own tools must not read.

import { type Dirent, existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import { codeOf } from "../../api/error.ts";
import { pathMatcher } from "../../settings/deny-read.ts";
import { secretMatcher } from "./secret-names.ts";

export interface Secrets {
  /** Relative to the project, with `/`. The empty path is the project itself. */
  inside: Set<string>;
  /** Absolute: secrets in the system folders that the sandbox can read. */
  outside: Set<string>;
  /** How many entries each folder holds itself. */
  sizes: Map<string, number>;
}

interface WalkOptions {
  /** Decides on each path whose last part one of the patterns may match. */
  isDenied?: (path: string) => boolean;
  signal?: AbortSignal;
}

const SYSTEM_FOLDER = /^\/(etc|usr)\/./;
const FOLDERS_BETWEEN_PAUSES = 300;

/** Claude Code's sandbox leaves empty files with these three names in ordinary projects. */
function isBareRepository(entries: Dirent[]): boolean {
  const hasFolder = (name: string): boolean =>
    entries.some((entry) => entry.name === name && (entry.isDirectory() || entry.isSymbolicLink()));
  return entries.some(({ name }) => name === "HEAD") && hasFolder("objects") && hasFolder("refs");
}

/** Null for a folder that cannot be listed, and so cannot be searched. */
function list(folder: string): Dirent[] | null {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    return codeOf(error) === "ENOENT" ? [] : null;
  }
}

/** Closes what `path` really is, where the sandbox would show that. */
export function closeRealPath(found: Secrets, root: string, path: string): void {
  if (!existsSync(path)) return;
  const real = realpathSync(path);
  const name = relative(root, real).split(sep).join("/");
  const isOutside = name === ".." || name.startsWith("../") || isAbsolute(name);
  if (!isOutside) found.inside.add(name);
  else if (SYSTEM_FOLDER.test(real) && !root.startsWith(real + sep)) found.outside.add(real);
}

/** A link with a secret's name closes its target, unless that is the project or a folder outside it. */
function closeLinkTarget(found: Secrets, root: string, link: string): void {
  if (!existsSync(link)) return;
  const isInside = realpathSync(link).startsWith(join(root, sep));
  if (isInside || statSync(link).isFile()) closeRealPath(found, root, link);
}

/** `closedPaths` are absolute, and count whatever their names are. */
export async function findSecrets(
  root: string,
  patterns: readonly string[],
  closedPaths: readonly string[],
  { isDenied = pathMatcher(patterns), signal }: WalkOptions = {},
): Promise<Secrets> {
  const found: Secrets = { inside: new Set(), outside: new Set(), sizes: new Map() };
  const isSecret = secretMatcher(patterns, isDenied);
  for (const path of closedPaths) closeRealPath(found, root, path);

  const folders = [""];
  function visit(folder: string, entry: Dirent): void {
    const path = folder === "" ? entry.name : `${folder}/${entry.name}`;
    const isLink = entry.isSymbolicLink();
    // A link may lead to a file or to a folder.
    const isSecretFile = !entry.isDirectory() && isSecret(entry.name, path);
    const isSecretFolder = (entry.isDirectory() || isLink) && isSecret(entry.name, `${path}/`);
    const secret = isSecretFile || isSecretFolder;
    if (!secret && !entry.isDirectory()) return;
    // A name that is not UTF-8 cannot be passed on, so its folder stands for it.
    if (entry.name.includes("\uFFFD") && !existsSync(join(root, path))) found.inside.add(folder);
    else if (!secret) folders.push(path);
    else if (isLink) closeLinkTarget(found, root, join(root, path));
    else found.inside.add(path);
  }

  for (const [index, folder] of folders.entries()) {
    if ((index + 1) % FOLDERS_BETWEEN_PAUSES === 0) await breathe(undefined, { signal });
    const entries = found.inside.has(folder) ? null : list(join(root, folder));
    if (entries === null || isBareRepository(entries)) {
      found.inside.add(folder);
      continue;
    }
    found.sizes.set(folder, entries.length);
    for (const entry of entries) visit(folder, entry);
  }
  return found;
}
