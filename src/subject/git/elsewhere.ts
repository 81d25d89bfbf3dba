// Uncommitted work that a target does not reach: in other worktrees, and inside submodules.

import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { diskMode, MODE } from "../disk.ts";
import { isLinkFree } from "../paths.ts";
import { askGit } from "./command.ts";
import { mergeHeads } from "./merge/incoming.ts";
import { ownEntries } from "./merge/own-entries.ts";
import { openRepository, type Repository } from "./repository.ts";

const MOST_WORKTREES = 30;

export async function hasUncommittedChanges(root: string): Promise<boolean> {
  try {
    const repository = await openRepository(root);
    const heads = mergeHeads(repository);
    const range = {
      base: repository.head,
      tip: null,
      merged: heads.length > 0 ? heads : undefined,
    };
    return (await ownEntries(repository, "uncommitted", range)).length > 0;
  } catch {
    return false;
  }
}

export async function otherChangedWorktrees(repository: Repository): Promise<string[]> {
  const listing = (await askGit(repository, "worktree", "list", "--porcelain")) ?? "";
  const roots = [...listing.matchAll(/^worktree (.+)$/gm)].map((match) => resolve(match[1] ?? ""));
  const others = roots.filter((root) => root !== repository.root).slice(0, MOST_WORKTREES);
  const changed = await Promise.all(others.map(hasUncommittedChanges));
  return others.filter((_, at) => changed[at]);
}

export async function dirtySubmodules(
  repository: Repository,
  selects: (path: string) => boolean,
): Promise<string[]> {
  const { root } = repository;
  const isCheckedOut = (path: string): boolean =>
    isLinkFree(root, path) && existsSync(join(root, path, ".git"));
  const paths = (await submodulePaths(repository)).filter(selects).filter(isCheckedOut);
  const dirty = await Promise.all(paths.map((path) => hasUncommittedChanges(join(root, path))));
  return paths.filter((_, at) => dirty[at]);
}

async function submodulePaths(repository: Repository): Promise<string[]> {
  if (diskMode(join(repository.root, ".gitmodules")) !== MODE.file) return [];
  const command = ["config", "-z", "-f", ".gitmodules", "--get-regexp", String.raw`\.path$`];
  const listing = (await askGit(repository, ...command)) ?? "";
  return listing.split("\0").flatMap((entry) => entry.split("\n")[1] ?? []);
}
