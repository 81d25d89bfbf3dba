// Which paths may differ. No file is read yet, so one that was only touched is still among them.

import { createHash } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Target } from "../../api/subject.ts";
import { diskMode, MODE } from "../disk.ts";
import { fieldsOf, git } from "./command.ts";
import type { Range } from "./range.ts";
import type { Repository } from "./repository.ts";

export interface StoredFile {
  mode: string;
  oid: string;
  /** Given where git may hold no such object, as for the result of an automatic merge. */
  bytes?: Buffer;
}

export interface Entry {
  path: string;
  before: StoredFile | null;
  /** Without an `oid`, it is read from the working tree. */
  after: { mode: string; oid: string | null } | null;
  unmerged?: boolean;
}

/** A line of git's raw diff format. `oldPath` differs from `path` in a rename alone. */
export interface RawRow extends Entry {
  oldPath: string;
}

// "dirty" keeps git out of submodules, whose own configuration could name programs.
const RAW = ["--raw", "-z", "--no-renames", "--no-abbrev", "--ignore-submodules=dirty"];

export const emptyTree = ({ hashName }: Repository): string =>
  createHash(hashName).update("tree 0\0").digest("hex");

export async function listEntries(
  repository: Repository,
  scope: Target["scope"],
  range: Range,
): Promise<Entry[]> {
  const base = range.base ?? emptyTree(repository);
  if (range.tip) {
    return parseRaw(await git(repository, ["diff-tree", "-r", ...RAW, base, range.tip, "--"]));
  }
  const list = scope === "staged" ? listIndex : listWorkingTree;
  return shieldingObjects(repository, (shielded) => list(shielded, base));
}

async function listIndex(repository: Repository, base: string): Promise<Entry[]> {
  const command = ["diff-index", "--cached", "--ita-invisible-in-index", ...RAW, base, "--"];
  return parseRaw(await git(repository, command));
}

async function listWorkingTree(repository: Repository, base: string): Promise<Entry[]> {
  const [tracked, untracked] = await Promise.all([
    git(repository, ["diff-index", ...RAW, base, "--"]),
    git(repository, ["ls-files", "-z", "--others", "--exclude-standard"]),
  ]);
  const entries = new Map<string, Entry>();
  for (const { path, before, after } of parseRaw(tracked)) {
    entries.set(path, { path, before, after: after && preferDisk(repository, path, after) });
  }
  for (const name of fieldsOf(untracked)) {
    const path = name.replace(/\/$/, "");
    const found = diskMode(join(repository.root, path)) ?? MODE.file;
    const mode = found === MODE.executable && !repository.tracksModes ? MODE.file : found;
    const before = entries.get(path)?.before ?? null;
    entries.set(path, { path, before, after: { mode, oid: null } });
  }
  return [...entries.values()];
}

/** A filter may have stored something else in the index than the file on disk holds. */
function preferDisk(
  { root }: Repository,
  path: string,
  after: NonNullable<Entry["after"]>,
): Entry["after"] {
  if (after.oid === null || after.mode === MODE.submodule) return after;
  const isOutsideSparseCheckout = diskMode(join(root, path)) === null;
  return isOutsideSparseCheckout ? after : { mode: after.mode, oid: null };
}

/** Git writes trees to expand a sparse index, even when it only reads. They go to a scratch folder. */
export async function shieldingObjects<T>(
  repository: Repository,
  run: (shielded: Repository) => Promise<T>,
): Promise<T> {
  if (!repository.sparse) return run(repository);
  const scratch = mkdtempSync(join(tmpdir(), "clonst-"));
  const objects = JSON.stringify(join(repository.repository, "objects"));
  const env = {
    ...repository.env,
    GIT_OBJECT_DIRECTORY: scratch,
    GIT_ALTERNATE_OBJECT_DIRECTORIES: objects,
  };
  try {
    return await run({ ...repository, env });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

export function parseRaw(output: Buffer): RawRow[] {
  const fields = fieldsOf(output);
  const rows: RawRow[] = [];
  let at = 0;
  while (at + 1 < fields.length) {
    const header = (fields[at] ?? "").slice(1);
    const [oldMode = "", mode = "", oldOid = "", oid = "", status = ""] = header.split(" ");
    const pathCount = status.startsWith("R") ? 2 : 1;
    rows.push({
      oldPath: fields[at + 1] ?? "",
      path: fields[at + pathCount] ?? "",
      before: isZero(oldMode) ? null : { mode: oldMode, oid: oldOid },
      after: isZero(mode) ? null : { mode, oid: isZero(oid) ? null : oid },
      unmerged: status === "U",
    });
    at += 1 + pathCount;
  }
  return rows;
}

const isZero = (digits: string): boolean => /^0+$/.test(digits);
