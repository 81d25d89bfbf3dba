// Which commits a target compares.

import { type ClonstError, invalidInput } from "../../api/error.ts";
import { advice, several } from "../../api/hints.ts";
import type { Target } from "../../api/subject.ts";
import { baseAfterRebases, mergedSince } from "./brought-in.ts";
import { askGit } from "./command.ts";
import { isAncestor } from "./history.ts";
import { mergeHeads } from "./merge/incoming.ts";
import { branchRefs, commitOf, DEEPEN, unknownRef, USUAL_DEFAULT_BRANCHES } from "./refs.ts";
import type { Repository } from "./repository.ts";

export interface Range {
  /** Null compares with nothing. */
  base: string | null;
  /** Null stands for the working tree or the index. */
  tip: string | null;
  /** The commits that are merged into `base`, whose own work is left out. */
  merged?: string[] | undefined;
}

const RELATIVE_TO_HEAD = /^(HEAD|@)($|[~^])/;

/** `pinned` is the range of the review's last snapshot of the same target. */
export async function resolveRange(
  repository: Repository,
  target: Target,
  pinned: Range | null,
): Promise<Range> {
  const ref = target.ref || undefined;
  if (ref !== undefined && /^-|[\0\n]/.test(ref)) throw unknownRef(repository, ref);
  if (target.scope === "commit") return commitRange(repository, ref ?? "HEAD", pinned);
  if (target.scope === "branch") {
    return { base: await branchBase(repository, ref, pinned), tip: null };
  }
  const { head } = repository;
  const base = pinned ? await baseAfterRebases(repository, pinned.base, head) : head;
  return { base, tip: null, merged: await mergedCommits(repository, base, pinned) };
}

/** A merge that is committed between two rounds stays left out. One that is aborted is forgotten. */
async function mergedCommits(
  repository: Repository,
  base: string | null,
  pinned: Range | null,
): Promise<string[] | undefined> {
  const committed: string[] = [];
  for (const commit of pinned?.merged ?? []) {
    if (await isAncestor(repository, commit, "HEAD")) committed.push(commit);
  }
  const merged = [
    ...committed,
    ...(await mergedSince(repository, base)),
    ...mergeHeads(repository),
  ];
  return merged.length > 0 ? [...new Set(merged)] : undefined;
}

/** The base stays and the tip is read anew, so an amended or a further commit joins the review. */
async function commitRange(
  repository: Repository,
  ref: string,
  pinned: Range | null,
): Promise<Range> {
  const [first = "", last] = ref.split(/\.{2,3}/);
  const tip = await commitOf(repository, (last ?? first) || "HEAD");
  if (pinned) return { base: await baseAfterRebases(repository, pinned.base, tip), tip };
  if (last === undefined) return { base: await firstParent(repository, tip, ref), tip };

  const start = await commitOf(repository, first || "HEAD");
  const base = await askGit(repository, "merge-base", tip, start);
  if (!base) throw noCommonAncestor(repository, ref);
  return { base, tip };
}

async function firstParent(
  repository: Repository,
  commit: string,
  ref: string,
): Promise<string | null> {
  // Read from the object: at the edge of a shallow clone, git pretends that there is no parent.
  const object = (await askGit(repository, "cat-file", "commit", commit)) ?? "";
  const parent = /^tree \w+\nparent (\w+)/.exec(object)?.[1];
  if (parent === undefined) return null;
  const isPresent = (await askGit(repository, "cat-file", "-e", parent)) !== null;
  if (isPresent) return parent;
  throw invalidInput(
    `The parent of ${ref} is not in this clone, so its change is unknown.`,
    DEEPEN,
  );
}

async function branchBase(
  repository: Repository,
  ref: string | undefined,
  pinned: Range | null,
): Promise<string | null> {
  const { head, branch, root } = repository;
  if (head === null || pinned?.base === null) return null;
  const refs = await branchRefs(repository, ref);
  // Such a ref moves with each commit, and would hide the work behind it.
  const followsHead = refs.includes(`refs/heads/${branch}`) || RELATIVE_TO_HEAD.test(ref ?? "");
  if (pinned && followsHead) return baseAfterRebases(repository, pinned.base, head);

  if (refs.length === 0 && ref === undefined) {
    throw invalidInput(
      `${root} has no default branch: no origin/HEAD, and none of ${USUAL_DEFAULT_BRANCHES.join(", ")}.`,
      { kind: "name_base" },
    );
  }
  const others = refs.length > 0 ? refs : [ref ?? ""];
  const base = await pointOfDeparture(repository, head, others);
  if (base) return base;
  // A ref that names no commit has an error of its own.
  if (refs.length === 0) await commitOf(repository, ref ?? "");
  throw noCommonAncestor(repository, ref ?? "the default branch");
}

/** `others` are a branch and its upstream, and the later point at which the work left them counts. */
async function pointOfDeparture(
  repository: Repository,
  head: string,
  others: readonly string[],
): Promise<string | null> {
  const merged = mergeHeads(repository);
  if (merged.length === 0) return askGit(repository, "merge-base", head, ...others);

  // Git takes all commits after the first as one merge, so this is the base after committing.
  let latest: string | null = null;
  for (const other of others) {
    const base = await askGit(repository, "merge-base", other, head, ...merged);
    if (base === null) continue;
    const isOlder: boolean = latest !== null && (await isAncestor(repository, base, latest));
    if (!isOlder) latest = base;
  }
  return latest;
}

const noCommonAncestor = ({ root }: Repository, name: string): ClonstError =>
  invalidInput(
    `No common ancestor was found for ${name} in ${root}.`,
    several(advice("Check the ref."), DEEPEN),
  );
