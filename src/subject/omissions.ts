// Which files are named but not sent, and why.
import { join, parse } from "node:path";
import type { Omission } from "../api/subject.ts";
import { pathMatcher } from "../settings/deny-read.ts";
import type { Config } from "../settings/schema.ts";
import { diskMode } from "./disk.ts";
import { holdsNoLogic } from "./logic.ts";
import { pathWithin } from "./paths.ts";

export const REASON = {
  denied: "secret file (deny_read)",
  deniedRoot: "secret file (deny_read matches the root or a folder above it)",
  renamedSecret: "renamed from a secret file (deny_read)",
  encrypted: "secret file (encrypted in git)",
  git: "git's own data",
  excluded: "matches exclude",
  ignored: "ignored by .gitignore",
  lock: "lock file",
  minified: "minified",
  binary: "binary",
  lfs: "stored in Git LFS",
  special: "not a regular file",
  nested: "a repository of its own: review it with its folder as root",
  dirtySubmodule: "uncommitted changes inside a submodule: review them with its folder as root",
  unmerged: "has unresolved conflicts",
  unreadable: "cannot be read",
} as const;

const LOCK_FILE =
  /(^|\/)([^/]+\.(lock|lockb|lockfile)|(package-lock|npm-shrinkwrap|packages\.lock)\.json|pnpm-lock\.yaml|go(\.work)?\.sum|Package\.resolved|\.terraform\.lock\.hcl)$/;
const MINIFIED_NAME = /[.-]min\.([cm]?js|css)$|\.([cm]?js|css|ts)\.map$/i;
const GIT_FOLDER = /(^|[\\/])\.git([\\/]|$)/i;

export const isSecretReason = (reason: string): boolean => reason.includes("secret file");

/**
 * Whether a file that no reviewer was shown may hold logic. A secret, excluded, lock, minified or
 * binary file may, unless it is named as a document, a style sheet, an image or a font.
 */
export function mayHoldLogic({ file, reason }: Omission): boolean {
  if (reason === REASON.nested || reason === REASON.dirtySubmodule) return true;
  return holdsNoLogic(file) === null;
}

export type Omits = (path: string) => string | null;

/**
 * Why a path under `root` may not be read at all. A pattern with a slash starts at a project's folder, and the user
 * may think of any of `otherRoots` as that.
 */
export function forbiddenUnder(
  root: string,
  config: Pick<Config, "deny_read">,
  otherRoots: readonly string[] = [],
): Omits {
  const denies = pathMatcher(config.deny_read);
  const deniesAnywhere = pathMatcher(
    config.deny_read.filter((pattern) => /^!|^\*\*\//.test(pattern)),
  );
  const fromTop = (path: string): string => pathWithin(parse(path).root, path) ?? "";
  const rootIsDenied = fromTop(root) !== "" && denies(`${fromTop(root)}/`);
  // Some people keep their linked worktrees inside `.git`.
  const isWorktree = diskMode(join(root, ".git")) !== null;
  const others = [...new Set(otherRoots)].filter((other) => other !== root);
  return (path) => {
    const full = join(root, path);
    if (GIT_FOLDER.test(isWorktree ? path : full)) return REASON.git;
    if (rootIsDenied) return REASON.deniedRoot;
    const denied =
      denies(path) ||
      deniesAnywhere(fromTop(full)) ||
      others.some((other) => denies(pathWithin(other, full) ?? ""));
    return denied ? REASON.denied : null;
  };
}

export function omittedByName(forbidden: Omits, config: Pick<Config, "exclude">): Omits {
  const excludes = pathMatcher(config.exclude);
  return (path) => {
    const reason = forbidden(path);
    if (reason) return reason;
    if (excludes(path)) return REASON.excluded;
    if (LOCK_FILE.test(path)) return REASON.lock;
    return MINIFIED_NAME.test(path) ? REASON.minified : null;
  };
}

/** A script or style sheet in very long lines. One long line of data in ordinary code is not enough. */
export function looksMinified(path: string, text: string): boolean {
  if (!/\.([cm]?js|css)$/i.test(path) || text.length < 2000) return false;
  const lines = text.split("\n");
  const isPacked = (line: string): boolean =>
    line.length > 1000 && line.split(/[;{}]/).length > line.length / 200;
  return text.length / lines.length > 300 && lines.some(isPacked);
}
