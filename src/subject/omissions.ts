// Which files are named but not sent, and why.

import { join, parse } from "node:path";
import type { Omission } from "../api/subject.ts";
import { pathMatcher } from "../settings/deny-read.ts";
import type { Config } from "../settings/schema.ts";
import { diskMode } from "./disk.ts";
import { isLockFile, isSourceMap } from "./kinds/generated.ts";
import { holdsNoLogic } from "./logic.ts";
import { pathWithin } from "./paths.ts";

export const REASON = {
  denied: "secret file (deny_read)",
  deniedRoot: "secret file (deny_read matches the root or a folder above it)",
  newlyDenied: "secret file (deny_read of .clonst.json, which is not in the base yet)",
  renamedSecret: "renamed from a secret file (deny_read)",
  encrypted: "secret file (encrypted in git)",
  git: "git's own data",
  history: "a version control system's own data",
  excluded: "matches exclude",
  excludedByTarget: "excluded from this review",
  generated: "marked linguist-generated",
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

const GIT_FOLDER = /(^|[\\/])\.git([\\/]|$)/i;
const OTHER_HISTORY_FOLDER = /(^|\/)\.(jj|hg|sl|svn)\//i;

export const isSecretReason = (reason: string): boolean => reason.includes("secret file");

/**
 * Whether a file that no reviewer was shown may hold logic. A secret, excluded, lock, minified or
 * binary file may, unless it is named as a document, a style sheet, an image or a font.
 */
export function mayHoldLogic({ file, reason }: Omission): boolean {
  if (reason === REASON.nested || reason === REASON.dirtySubmodule) return true;
  return holdsNoLogic(file) === null;
}

/** Gives the reason for leaving a path out, or null. A folder's path ends in `/`. */
export type Omits = (path: string) => string | null;

const fromTopOfDisk = (path: string): string => pathWithin(parse(path).root, path) ?? "";

/**
 * Why a path under `root` may not be read at all. A pattern with a slash starts at a project's
 * folder, and the user may think of any of `otherRoots` as that.
 */
export function forbiddenUnder(
  root: string,
  config: Pick<Config, "deny_read">,
  otherRoots: readonly string[] = [],
): Omits {
  const denies = pathMatcher(config.deny_read);
  const unanchored = config.deny_read.filter((pattern) => /^!|^\*\*\//.test(pattern));
  const deniesAnywhere = pathMatcher(unanchored);
  const rootPath = fromTopOfDisk(root);
  // Some people keep their linked worktrees inside `.git`.
  const isWorktree = diskMode(join(root, ".git")) !== null;
  const others = [...new Set(otherRoots)].filter((other) => other !== root);

  function isDenied(path: string): boolean {
    const full = join(root, path);
    const ending = path.endsWith("/") ? "/" : "";
    if (denies(path) || deniesAnywhere(fromTopOfDisk(full) + ending)) return true;
    return others.some((other) => {
      const fromOther = pathWithin(other, full);
      return Boolean(fromOther) && denies(fromOther + ending);
    });
  }

  return (path) => {
    if (GIT_FOLDER.test(isWorktree ? path : join(root, path))) return REASON.git;
    if (OTHER_HISTORY_FOLDER.test(path)) return REASON.history;
    if (rootPath !== "" && denies(`${rootPath}/`)) return REASON.deniedRoot;
    return isDenied(path) ? REASON.denied : null;
  };
}

export function omittedByName(forbidden: Omits, config: Pick<Config, "exclude">): Omits {
  const excludes = pathMatcher(config.exclude);
  return (path) => {
    const reason = forbidden(path);
    if (reason) return reason;
    if (excludes(path)) return REASON.excluded;
    if (path.endsWith("/")) return null;
    if (isLockFile(path)) return REASON.lock;
    return isSourceMap(path) ? REASON.minified : null;
  };
}
