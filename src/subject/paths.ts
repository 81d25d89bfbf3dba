import { realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { invalidInput } from "../api/error.ts";

/** `path` as seen from `folder`, with `/` separators: "" for the folder itself, null outside it. */
export function pathWithin(folder: string, path: string): string | null {
  const parts = relative(folder, path).split(sep);
  return parts[0] === ".." || isAbsolute(parts.join(sep)) ? null : parts.join("/");
}

export const isUnder = (folder: string, path: string): boolean =>
  folder === "" || path === folder || path.startsWith(`${folder}/`);

/** "a/b/c.ts" gives "", "a" and "a/b". */
export const foldersTo = (path: string): string[] =>
  path.split("/").map((_, at, all) => all.slice(0, at).join("/"));

export function realPathOrNull(path: string): string | null {
  try {
    return realpathSync.native(path);
  } catch {
    return null;
  }
}

/** Whether `path` exists inside the real folder `root`, with no link on the way or at its end. */
export function isLinkFree(root: string, path: string): boolean {
  const full = join(root, path);
  return pathWithin(root, full) !== null && realPathOrNull(full) === full;
}

/** Resolves the folders on the way, and leaves the last name, which may be a link or missing. */
export function withRealParent(path: string): string {
  const parent = dirname(path);
  return parent === path
    ? path
    : join(realPathOrNull(parent) ?? withRealParent(parent), basename(path));
}

export function realFolder(path: string): string {
  const real = realPathOrNull(path);
  if (real !== null && statSync(real).isDirectory()) return real;
  throw invalidInput(`${path} ${real === null ? "does not exist" : "is not a folder"}.`, {
    kind: "name_project_folder",
  });
}

const escapeCode = (code: string): string => `\\u{${code.charCodeAt(0).toString(16)}}`;

/** A name that cannot break out of its line. */
export function showPath(path: string): string {
  if (!/[\p{Cc}\p{Zl}\p{Zp}"]/u.test(path)) return path;
  return JSON.stringify(path).replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, escapeCode);
}
