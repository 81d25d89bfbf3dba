// Uncommitted work that a target does not reach: in other worktrees, and inside submodules.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { diskMode, MODE } from "../disk.ts";
import { isLinkFree } from "../paths.ts";
import { askGit } from "./command.ts";
import { listEntries } from "./entries.ts";
import { openRepository, type Repository } from "./repository.ts";
import { withoutTouched } from "./touched.ts";

const MOST_WORKTREES = 30;

export async function hasUncommittedChanges(root: string): Promise<boolean> {
  try {
    const repository = await openRepository(root);
    const entries = await listEntries(repository, "uncommitted", {
      base: repository.head,
      tip: null,
    });
    return (await withoutTouched(repository, entries)).length > 0;
  } catch {
    return false;
  }
}

export async function otherChangedWorktrees(repository: Repository): Promise<string[]> {
  const listing = (await askGit(repository, "worktree", "list", "--porcelain")) ?? "";
  const roots = [...listing.matchAll(/^worktree (.+)$/gm)].map(([, root = ""]) => resolve(root));
  const others = roots.filter((root) => root !== repository.root).slice(0, MOST_WORKTREES);
  const changed = await Promise.all(others.map(hasUncommittedChanges));
  return others.filter((_, at) => changed[at]);
}

export async function dirtySubmodules(
  repository: Repository,
  selects: (path: string) => boolean,
): Promise<string[]> {
  const { root } = repository;
  if (diskMode(join(root, ".gitmodules")) !== MODE.file) return [];
  const listing = await askGit(
    repository,
    "config",
    "-z",
    "-f",
    ".gitmodules",
    "--get-regexp",
    String.raw`\.path$`,
  );
  const paths = (listing ?? "")
    .split("\0")
    .flatMap((entry) => entry.split("\n")[1] ?? [])
    .filter(
      (path) => selects(path) && isLinkFree(root, path) && existsSync(join(root, path, ".git")),
    );
  const dirty = await Promise.all(paths.map((path) => hasUncommittedChanges(join(root, path))));
  return paths.filter((_, at) => dirty[at]);
}
