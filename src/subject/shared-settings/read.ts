// Reads `.clonst.json` from the working tree and from commits.

import { join } from "node:path";
import {
  readSharedLayer,
  type SharedLayer,
  unreadableSharedLayer,
} from "../../settings/shared/layer.ts";
import { denialsOf, resolveShared, type SharedSettings } from "../../settings/shared/resolve.ts";
import { SHARED_FILE } from "../../settings/shared/schema.ts";
import { diskMode, isRegular, readDisk } from "../disk.ts";
import { git, type GitContext } from "../git/command.ts";
import type { Range } from "../git/range.ts";
import { type Location, openRepository } from "../git/repository.ts";
import { realPathOrNull } from "../paths.ts";

const LARGEST_FILE = 1_000_000;

/** A link is not followed: it could lead to any file, and an error would quote that. */
const unfitFile = (path: string): SharedLayer =>
  unreadableSharedLayer(
    path,
    `it is not a readable, regular file of at most ${LARGEST_FILE} bytes`,
    "make it one, or remove it",
  );

export function workingCopyIn(root: string): SharedLayer | null {
  const path = join(root, SHARED_FILE);
  if (diskMode(path) === null) return null;
  const file = readDisk(path, LARGEST_FILE);
  if (!file?.whole || !isRegular(file.mode)) return unfitFile(path);
  return readSharedLayer(file.bytes, path);
}

export async function committedCopyIn(
  repository: GitContext,
  commit: string | null,
): Promise<SharedLayer | null> {
  if (commit === null) return null;
  const listing = await git(repository, ["ls-tree", "-l", commit, "--", SHARED_FILE]);
  if (listing.length === 0) return null;
  const path = join(repository.root, SHARED_FILE);
  const [mode = "", , oid = "", size] = listing.toString().split(/\s+/);
  if (!isRegular(mode) || Number(size) > LARGEST_FILE) return unfitFile(path);
  return readSharedLayer(await git(repository, ["cat-file", "blob", oid]), path);
}

export async function readSharedSettings(
  repository: GitContext,
  range: Pick<Range, "base" | "tip">,
): Promise<SharedSettings> {
  const [base, tip] = await Promise.all([
    committedCopyIn(repository, range.base),
    committedCopyIn(repository, range.tip),
  ]);
  return resolveShared({ base, working: workingCopyIn(repository.root), tip });
}

/** A worktree, with what its team shares. */
export interface Project extends Pick<Location, "root" | "repository"> {
  /** The commit whose `.clonst.json` is in force. */
  base: string | null;
  shared: SharedSettings;
}

/** The worktree that holds `folder`, with its last commit as the base. Null outside git. */
export async function projectAround(folder: string): Promise<Project | null> {
  const opened = await openRepository(realPathOrNull(folder) ?? folder).catch(() => null);
  if (!opened) return null;
  const { root, repository, head: base } = opened;
  return { root, repository, base, shared: await readSharedSettings(opened, { base, tip: null }) };
}

/** For a repository inside an open project. One whose settings are in doubt is closed whole. */
export async function denialsOfInner(root: string): Promise<string[]> {
  const project = await projectAround(root);
  if (!project) return [];
  return project.shared.faults.length > 0 ? ["*"] : denialsOf(project.shared);
}
