// Which of the conversation's changes `clonst check` would not pass.

import type { Omission, Target } from "../api/subject.ts";
import { UNCOVERED } from "../approvals/chain.ts";
import { coverageOf } from "../approvals/coverage.ts";
import { openIndex } from "../approvals/index/open.ts";
import { PastReviews } from "../approvals/past-reviews.ts";
import { halvesOf } from "../approvals/verdicts.ts";
import type { Config } from "../settings/schema.ts";
import type { Home } from "../store/home.ts";
import type { Collected } from "../subject/changes/collect.ts";
import { pairRenames } from "../subject/changes/renames.ts";
import { isBringingInWork } from "../subject/git/merge/incoming.ts";
import { commitsOf, readReflog, type Series, seriesSince } from "./commits.ts";
import type { Memory, Worktree } from "./memory.ts";
import { mustWait } from "./wait.ts";
import { changesIn, fingerprintOf, newChanges } from "./worktree.ts";

export interface Gap {
  target: Target;
  files: Omission[];
}

/** The conversation's new changes, by target. */
interface Work {
  parts: Collected[];
  amendsOlderCommit: boolean;
  reflogMark: string | null;
}

/**
 * The changes of the new commits and of the working tree. The last part holds the working tree, and
 * is null where git cannot read it just now.
 */
async function partsOf(
  config: Config,
  root: string,
  { series, head }: { series: readonly Series[]; head: string | undefined },
): Promise<(Collected | null)[]> {
  const collectCommits = (some: readonly Series[]): Promise<(Collected | null)[]> =>
    Promise.all(some.map((each) => changesIn(config, root, commitsOf(each, root))));
  const latest = series.at(-1);
  if (latest?.base && latest.tip === head) {
    // One review can cover both the commits that lead to HEAD and the edits since.
    const branch = await changesIn(config, root, { scope: "branch", ref: latest.base, root });
    const repository = branch?.reader.repository;
    // During a merge, though, that target would hold the other side's work too.
    if (!repository || !isBringingInWork(repository)) {
      return [...(await collectCommits(series.slice(0, -1))), branch];
    }
  }
  const uncommitted = await changesIn(config, root, { scope: "uncommitted", root });
  return [...(await collectCommits(series)), uncommitted];
}

async function newWorkIn(config: Config, memory: Memory, worktree: Worktree): Promise<Work | null> {
  const reflog = await readReflog(worktree.root);
  const series = seriesSince(reflog, { mark: worktree.reflogMark, startedAt: memory.startedAt });
  const all = await partsOf(config, worktree.root, { series, head: reflog[0]?.commit });
  if (all.at(-1) === null) return null;
  const parts: Collected[] = [];
  for (const part of all.filter((each) => each !== null)) {
    const changes = newChanges(memory, worktree, part.changes);
    // No review would be shown an omitted file, so none draws a reminder.
    if (changes.length > 0) parts.push({ ...part, changes, omitted: [] });
  }
  return {
    parts,
    amendsOlderCommit: series.some(({ amended }) => amended),
    reflogMark: reflog[0]?.line ?? worktree.reflogMark,
  };
}

async function gapsIn(work: Work, worktree: Worktree, past: PastReviews): Promise<Gap[]> {
  // The part of such a change that no review saw is older than the conversation.
  const beganEarlier = ({ file, reason }: Omission): boolean =>
    reason === UNCOVERED.laterPart &&
    (work.amendsOlderCommit || worktree.changedBefore.includes(file));
  const gaps: Gap[] = [];
  for (const part of work.parts) {
    const { uncovered } = await coverageOf(part, past);
    const files = uncovered.filter((file) => !beganEarlier(file));
    if (files.length > 0) gaps.push({ target: part.source.target, files });
  }
  return gaps;
}

function markAsReminded(worktree: Worktree, work: Work, gaps: readonly Gap[]): void {
  const named = new Set(gaps.flatMap(({ files }) => files.map(({ file }) => file)));
  const changes = work.parts
    .flatMap((part) => pairRenames(part.changes))
    .filter(({ path }) => named.has(path))
    .flatMap(halvesOf);
  worktree.reminded = [...worktree.reminded, ...changes.map(fingerprintOf)];
}

/** Each gap is given once. Work that has to wait is left for a later stop. */
export async function takeNewGaps(
  home: Home,
  config: Config,
  memory: Memory,
  worktree: Worktree,
): Promise<Gap[]> {
  const work = await newWorkIn(config, memory, worktree);
  if (!work) return [];
  let gaps: Gap[] = [];
  if (work.parts.length > 0) {
    const index = await openIndex(home);
    if (mustWait(home, index, { root: worktree.root, startedAt: memory.startedAt })) return [];
    const origin = work.parts[0]?.source.origin ?? null;
    gaps = await gapsIn(work, worktree, await PastReviews.open(home, origin, { index }));
    markAsReminded(worktree, work, gaps);
  }
  worktree.reflogMark = work.reflogMark;
  return gaps;
}
