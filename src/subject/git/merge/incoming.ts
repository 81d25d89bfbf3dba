// Whose work a merge, a rebase or a cherry-pick is bringing into the worktree.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { readDisk } from "../../disk.ts";
import { askGit } from "../command.ts";
import type { Repository } from "../repository.ts";

/** The change from `base` to `tip`. A null `base` stands for nothing, as in unrelated histories. */
export interface Incoming {
  base: string | null;
  tip: string;
}

const OBJECT_ID = /^[0-9a-f]{40,64}$/gm;

/** The commits that are being merged: several for an octopus, none outside a merge. */
export function mergeHeads({ gitFolder }: Repository): string[] {
  const file = readDisk(join(gitFolder, "MERGE_HEAD"), 100_000);
  return file?.bytes.toString().match(OBJECT_ID) ?? [];
}

/** `merged` are merged into `start` one after the other, as git does for an octopus. */
export async function incomingByMerge(
  repository: Repository,
  start: string,
  merged: readonly string[],
): Promise<Incoming[]> {
  const incoming: Incoming[] = [];
  const present = [start];
  for (const tip of merged) {
    incoming.push({ base: await askGit(repository, "merge-base", tip, ...present), tip });
    present.push(tip);
  }
  return incoming;
}

/** The commit at which a cherry-pick or a rebase has stopped before committing it. */
export async function incomingByPick(repository: Repository): Promise<Incoming[]> {
  const name = pickedRef(repository);
  const tip = name && (await askGit(repository, "rev-parse", "--verify", "-q", name));
  if (!tip) return [];
  const commit = (await askGit(repository, "cat-file", "commit", tip)) ?? "";
  const header = commit.split("\n\n")[0] ?? "";
  const parents = [...header.matchAll(/^parent (\w+)$/gm)].map((match) => match[1]);
  // Git does not record which side of a picked merge was meant, so all of it counts as new.
  if (parents.length > 1) return [];
  return [{ base: parents[0] ?? null, tip }];
}

/** `REBASE_HEAD` outlives its commit, but the prepared message is removed with it. */
function pickedRef({ gitFolder }: Repository): string | null {
  const has = (name: string): boolean => existsSync(join(gitFolder, name));
  if (has("rebase-apply/rebasing")) return "REBASE_HEAD";
  if (!has("MERGE_MSG") || has("rebase-merge/amend")) return null;
  return has("rebase-merge/stopped-sha") ? "REBASE_HEAD" : "CHERRY_PICK_HEAD";
}

/** Whether a merge, a rebase or a cherry-pick has stopped before its commit. */
export const isBringingInWork = (repository: Repository): boolean =>
  mergeHeads(repository).length > 0 || pickedRef(repository) !== null;
