// What a repository can be recognised by, without writing in it.

import { closeSync, openSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import { askGit } from "../../subject/git/command.ts";
import { sha256 } from "../../text/hash.ts";

const LONGEST_REFLOG_LINE = 1024;

/** Null where the folder is gone, or where its file system does not say when it was made. */
function birthOf(gitFolder: string): { inode: bigint; time: bigint } | null {
  try {
    const { ino, birthtimeNs } = statSync(gitFolder, { bigint: true });
    return birthtimeNs > 0n ? { inode: ino, time: birthtimeNs } : null;
  } catch {
    return null;
  }
}

/** The number of an inode is used again after a deletion, so it counts only with its birth. */
export function folderMarkOf(gitFolder: string): string | null {
  const birth = birthOf(gitFolder);
  return birth && `${birth.inode}@${birth.time}`;
}

/** It tells of the clone or the first commit: who made it, and in which second. */
function firstReflogLine(gitFolder: string): string | null {
  try {
    const file = openSync(join(gitFolder, "logs", "HEAD"), "r");
    const bytes = Buffer.alloc(LONGEST_REFLOG_LINE);
    const length = readSync(file, bytes);
    closeSync(file);
    return bytes.toString("utf8", 0, length).split("\n")[0] || null;
  } catch {
    return null;
  }
}

export function reflogMarkOf(gitFolder: string): string | null {
  const line = firstReflogLine(gitFolder);
  return line && sha256(line).slice(0, 32);
}

/** Whether the repository that is now in this folder had been made by that time. */
export function existedAt(gitFolder: string, time: number): boolean {
  const birth = birthOf(gitFolder);
  if (birth && Number(birth.time / 1_000_000n) <= time) return true;
  // A move to another disk makes a new folder, but keeps the reflog. That counts whole seconds.
  const second = /> (\d+) [+-]\d{4}/.exec(firstReflogLine(gitFolder) ?? "")?.[1];
  return second !== undefined && (Number(second) + 1) * 1000 <= time;
}

export const firstCommitOf = (root: string): Promise<string | null> =>
  askGit({ root }, "rev-list", "--first-parent", "--max-parents=0", "HEAD", "--");

export async function holdsCommit(root: string, commit: string): Promise<boolean> {
  if (!/^[\da-f]+$/.test(commit)) return false;
  return (await askGit({ root }, "cat-file", "-e", `${commit}^{commit}`)) !== null;
}
