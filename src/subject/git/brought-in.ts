// Keeps others' work out of a review whose base is pinned, when a rebase, a pull or a merge has
// brought it in between two rounds. In doubt the base stays, so that the reviewer sees too much.

import { askGit } from "./command.ts";
import { isAncestor } from "./history.ts";
import { rebaseState } from "./rebasing.ts";
import { branchRefs } from "./refs.ts";
import type { Repository } from "./repository.ts";

/** The branch went from `before` to `after`, which stands on `onto`. */
interface Rebase {
  before: string;
  onto: string;
  after: string;
}

const MOST_REBASES = 5;
const LOG = ["log", "--no-show-signature"];
const FINISHED = /^(?:rebase|pull)\b[^:]*: \S+ onto ([\da-f]{40,})$/;
const FAST_FORWARD = /^pull\b[^:]*: Fast-forward$/;

/** Oldest first. A pull that only moved the branch forward counts as one. */
async function latestRebases(repository: Repository): Promise<Rebase[]> {
  const { branch, head, gitFolder } = repository;
  if (branch === null || head === null) return [];
  const options = ["--walk-reflogs", "--format=%H %gs", "--max-count=100"];
  const reflog = await askGit(repository, ...LOG, ...options, `refs/heads/${branch}`, "--");
  const rebases: Rebase[] = [];
  let before: string | undefined;
  for (const line of (reflog ?? "").split("\n").toReversed()) {
    const [, after = "", action = ""] = /^(\w+) (.*)/.exec(line) ?? [];
    const onto = FAST_FORWARD.test(action) ? after : FINISHED.exec(action)?.[1];
    if (before && onto) rebases.push({ before, onto, after });
    before = after;
  }
  const onto = rebaseState(gitFolder, "onto");
  if (before && onto && /^\w+$/.test(onto)) rebases.push({ before, onto, after: head });
  return rebases.slice(-MOST_REBASES);
}

/** False where `theirs` holds any of the work that `ours` has done since `starts`. */
async function bringsOnlyOthersWork(
  repository: Repository,
  { ours, theirs }: { ours: string; theirs: string },
  starts: readonly string[],
): Promise<boolean> {
  const fork = await askGit(repository, "merge-base", ours, theirs);
  if (fork === null || fork === theirs) return false;
  const isBefore = await Promise.all(starts.map((start) => isAncestor(repository, fork, start)));
  return isBefore.includes(true);
}

/** A rebase keeps each commit's subject and the time at which it was written. */
async function copyOf(
  repository: Repository,
  commit: string,
  rebase: Rebase,
): Promise<string | null> {
  const original = await askGit(repository, ...LOG, "-1", "--format=%at %s", commit, "--");
  const range = `${rebase.onto}..${rebase.after}`;
  const listing = await askGit(repository, ...LOG, "--format=%H %at %s", range, "--");
  const copies = (listing ?? "")
    .split("\n")
    .filter((line) => line.replace(/^\w+ /, "") === original);
  return copies.at(-1)?.split(" ")[0] ?? null;
}

/** What has taken the place of the pinned base under `tip`. */
export async function baseAfterRebases(
  repository: Repository,
  pinned: string | null,
  tip: string | null,
): Promise<string | null> {
  if (pinned === null || tip === null || pinned === tip) return pinned;
  let base = pinned;
  for (const rebase of await latestRebases(repository)) {
    const { before, onto } = rebase;
    if (!(await isAncestor(repository, base, before))) continue;
    if (!(await bringsOnlyOthersWork(repository, { ours: before, theirs: onto }, [base]))) continue;
    const wasRewritten = !(await isAncestor(repository, base, onto));
    const copy: string | null = wasRewritten ? await copyOf(repository, base, rebase) : null;
    base = copy ?? onto;
  }
  return base === pinned || (await isAncestor(repository, base, tip)) ? base : pinned;
}

/** The commits of the default branch that were merged since `base`. Oldest first. */
export async function mergedSince(repository: Repository, base: string | null): Promise<string[]> {
  if (base === null || base === repository.head) return [];
  const options = ["--first-parent", "--merges", "--parents", "--reverse"];
  const merges = await askGit(repository, "rev-list", ...options, `${base}..HEAD`, "--");
  if (!merges) return [];
  const defaults = await branchRefs(repository, undefined);
  const sources = defaults.filter((ref) => ref !== `refs/heads/${repository.branch}`);
  const merged: string[] = [];
  for (const merge of merges.split("\n")) {
    const [, ours = "", theirs = ""] = merge.split(" ");
    const isIn = await Promise.all(sources.map((ref) => isAncestor(repository, theirs, ref)));
    // Where the default branch has merged this work, the two sides are the other way round.
    if (!isIn.includes(true) || !(await isAncestor(repository, base, ours))) continue;
    const starts = [base, ...merged];
    if (await bringsOnlyOthersWork(repository, { ours, theirs }, starts)) merged.push(theirs);
  }
  return merged;
}
