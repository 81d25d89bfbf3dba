// Where a target is read, and which paths there belong to it.

import { resolve } from "node:path";
import ignore from "ignore";
import { invalidInput } from "../../api/error.ts";
import type { Target } from "../../api/subject.ts";
import { expandTilde } from "../../store/home.ts";
import { isUnder, pathWithin, realFolder, realPathOrNull, withRealParent } from "../paths.ts";
import type { CollectRequest } from "./listing.ts";

export interface Start {
  /** What `paths` start from. */
  folder: string;
  /** Whether nothing outside `folder` is reviewed. */
  confined: boolean;
}

export interface Place extends Start {
  /** The worktree's top level; outside git, `folder`. */
  root: string;
}

/** A review stays where it began, also when a later call comes from a server in another folder. */
export function startOf({ target, projectPath, cwd, pinned }: CollectRequest): Start {
  if (pinned && pinned.target.root === target.root) {
    return { folder: realFolder(pinned.folder), confined: pinned.confined };
  }
  const folder = realFolder(resolve(projectPath ?? cwd, expandTilde(target.root ?? "")));
  return { folder, confined: Boolean(target.root || projectPath) };
}

/** The target's paths, relative to the place's root. */
export function namedPaths(target: Target, { root, folder, confined }: Place): string[] {
  const limit = confined ? folder : root;
  if (!target.paths?.length) return [pathWithin(root, limit) ?? ""];
  return target.paths.map((name) => {
    const given = resolve(folder, expandTilde(name));
    const full = realPathOrNull(given) === limit ? limit : withRealParent(given);
    if (pathWithin(limit, full) !== null && !name.includes("\0")) {
      return pathWithin(root, full) ?? "";
    }
    throw invalidInput(
      `The path ${JSON.stringify(name)} lies outside ${limit}, or behind a link that leads out of it.`,
      { kind: "root_must_hold_paths" },
    );
  });
}

/** A path selects itself and all under it. One with `*` or `?` is also tried as a pattern. */
export function selector(paths: readonly string[]): (path: string) => boolean {
  const patterns = paths.filter((path) => /[*?]/.test(path));
  // As in git, "*.ts" and "src/*.ts" reach into the folders below.
  const globs = ignore({ ignorecase: false, allowRelativePaths: true }).add(
    patterns.map((pattern) => `/${pattern.replace(/(^|\/)(\*[^*/]*)$/, "$1**/$2")}`),
  );
  return (path) =>
    paths.some((named) => isUnder(named, path)) || (patterns.length > 0 && globs.ignores(path));
}
