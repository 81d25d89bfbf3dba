// Reads files as they stood in the commits that earlier reviews started from.

import { fieldsOf, tryGit } from "../../subject/git/command.ts";
import { readObjects } from "../../subject/git/objects.ts";
import type { Repository } from "../../subject/git/repository.ts";
import { findBlobs } from "../../subject/git/stored-blobs.ts";
import { type FileText, LARGEST_CARRIED, textOfBytes } from "./text.ts";

export interface FileInCommit {
  commit: string;
  path: string;
}

const MOST_HELD_BYTES = 80_000_000;

const asInput = (lines: readonly string[]): string => `${lines.join("\n")}\n`;

export const nameOf = ({ commit, path }: FileInCommit): string => `${commit}:${path}`;

/** By `nameOf`. What this clone lacks, or is too large to hold, is left out. */
export async function readTexts(
  repository: Repository,
  files: readonly FileInCommit[],
): Promise<Map<string, FileText>> {
  const blobs = await findBlobs(repository, files.map(nameOf));
  const oids = new Set<string>();
  let held = 0;
  for (const file of files) {
    const blob = blobs.get(nameOf(file));
    if (!blob || oids.has(blob.oid) || blob.size > LARGEST_CARRIED) continue;
    held += blob.size;
    if (held <= MOST_HELD_BYTES) oids.add(blob.oid);
  }
  const objects = await readObjects(repository, [...oids]);
  const byOid = new Map([...objects].map(([oid, bytes]) => [oid, textOfBytes("", bytes)]));
  const texts = new Map<string, FileText>();
  for (const file of files) {
    const text = byOid.get(blobs.get(nameOf(file))?.oid ?? "");
    if (text) texts.set(nameOf(file), { ...text, path: file.path });
  }
  return texts;
}

/**
 * Where the branches that hold `commits` left the history of `base`. A review of uncommitted work
 * starts from a commit on its branch, and says nothing of the base that the branch then had.
 */
export async function forkPoints(
  repository: Repository,
  commits: readonly string[],
  base: string,
): Promise<string[]> {
  if (commits.length === 0) return [];
  const command = ["rev-list", "--boundary", "--ignore-missing", "--max-count=5000", "--stdin"];
  const { stdout } = await tryGit(repository, command, asInput([...commits, `^${base}`]));
  return stdout.toString().match(/(?<=^-)\w+/gm) ?? [];
}

/** The name in `commit` of each file that was renamed on the way to `base`, by its new name. */
export async function namesBeforeRenames(
  repository: Repository,
  commit: string,
  base: string,
): Promise<Map<string, string>> {
  const options = ["-r", "-z", "--name-status", "--find-renames", "--diff-filter=R", "-l400"];
  const { stdout } = await tryGit(repository, ["diff-tree", ...options, commit, base, "--"]);
  const fields = fieldsOf(stdout);
  const names = new Map<string, string>();
  for (let at = 0; at + 2 < fields.length; at += 3) {
    names.set(fields[at + 2] ?? "", fields[at + 1] ?? "");
  }
  return names;
}
