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

export interface Entry {
  path: string;
  before: { mode: string; oid: string } | null;
  /** Without an `oid`, it is read from the working tree. */
  after: { mode: string; oid: string | null } | null;
  unmerged?: boolean;
}

// "dirty" keeps git out of submodules, whose own configuration could name programs.
const RAW = ["--raw", "-z", "--no-renames", "--no-abbrev", "--ignore-submodules=dirty"];

export async function listEntries(
  repository: Repository,
  scope: Target["scope"],
  range: Range,
): Promise<Entry[]> {
  const base = range.base ?? createHash(repository.hashName).update("tree 0\0").digest("hex");
  if (range.tip) {
    return parseRaw(await git(repository, ["diff-tree", "-r", ...RAW, base, range.tip, "--"]));
  }
  return shieldingObjects(repository, async (shielded) => {
    if (scope !== "staged") return listWorkingTree(shielded, base);
    return parseRaw(
      await git(shielded, [
        "diff-index",
        "--cached",
        "--ita-invisible-in-index",
        ...RAW,
        base,
        "--",
      ]),
    );
  });
}

async function listWorkingTree(repository: Repository, base: string): Promise<Entry[]> {
  const [tracked, untracked] = await Promise.all([
    git(repository, ["diff-index", ...RAW, base, "--"]),
    git(repository, ["ls-files", "-z", "--others", "--exclude-standard"]),
  ]);
  const entries = new Map<string, Entry>();
  for (const { path, before, after } of parseRaw(tracked)) {
    // Read from disk even where the index has it: a filter may have stored something else there.
    const inSparseIndex = after?.oid && diskMode(join(repository.root, path)) === null;
    const oid = inSparseIndex || after?.mode === MODE.submodule ? (after?.oid ?? null) : null;
    entries.set(path, { path, before, after: after && { mode: after.mode, oid } });
  }
  for (const name of fieldsOf(untracked)) {
    const path = name.replace(/\/$/, "");
    const found = diskMode(join(repository.root, path)) ?? MODE.file;
    const mode = found === MODE.executable && !repository.tracksModes ? MODE.file : found;
    entries.set(path, {
      path,
      before: entries.get(path)?.before ?? null,
      after: { mode, oid: null },
    });
  }
  return [...entries.values()];
}

/** To expand a sparse index git writes trees, even in a command that only reads. They go to a scratch folder. */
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

function parseRaw(output: Buffer): Entry[] {
  const fields = fieldsOf(output);
  const entries: Entry[] = [];
  for (let at = 0; at + 1 < fields.length; at += 2) {
    const [oldMode = "", mode = "", oldOid = "", oid = "", status] = (fields[at] ?? "")
      .slice(1)
      .split(" ");
    entries.push({
      path: fields[at + 1] ?? "",
      before: isZero(oldMode) ? null : { mode: oldMode, oid: oldOid },
      after: isZero(mode) ? null : { mode, oid: isZero(oid) ? null : oid },
      unmerged: status === "U",
    });
  }
  return entries;
}

const isZero = (digits: string): boolean => /^0+$/.test(digits);
