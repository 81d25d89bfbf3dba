import type { Omission, Target } from "../api/subject.ts";
import { UNCOVERED, whyUncovered } from "../approvals/chain.ts";
// Which of the conversation's changes no review covers.
import type { Digest } from "../approvals/digest/cache.ts";
import type { Home } from "../store/home.ts";
import { readChanges } from "../subject/changes/sides.ts";
import { forbiddenUnder, omittedByName } from "../subject/omissions.ts";
import { changedTexts, type Changes } from "./changes.ts";
import type { Memory } from "./memory.ts";
import { unsettled, type Work } from "./worktree.ts";

export interface Gap {
  target: Target;
  files: Omission[];
}

/** The answer of `clonst check` without the journals, and with fewer git processes. Null where that takes more. */
async function digestedCheck(
  { repository, entries }: Changes,
  digest: Digest,
): Promise<Omission[] | null> {
  const { root } = repository;
  const omits = omittedByName(forbiddenUnder(root, digest.patterns), digest.patterns);
  // A secret may have been renamed, or be one by its git attributes alone.
  if (repository.encrypts || entries.some(({ path, after }) => !after && omits(path))) return null;
  const changed = await changedTexts({
    repository,
    entries: entries.filter(({ path }) => !omits(path)),
  });
  if (!changed) return null;
  const records = new Map(digest.records);
  const reviewed = changed.filter(({ path }) => records.has(path));
  const changes = new Map(
    (await readChanges({ root, repository }, reviewed)).map((change) => [change.path, change]),
  );
  const paths = changed.map(({ path }) => path).toSorted();
  return paths.flatMap((file) => {
    const change = changes.get(file);
    const reason = change ? whyUncovered(change, records.get(file)) : UNCOVERED.unseen;
    return reason === null ? [] : { file, reason };
  });
}

async function fullCheck(home: Home, cwd: string, target: Target): Promise<Omission[]> {
  const [{ checkCoverage }, { loadConfig }] = await Promise.all([
    import("../approvals/coverage.ts"),
    import("../settings/load.ts"),
  ]);
  return (await checkCoverage({ home, cwd, target, config: loadConfig(home).config })).uncovered;
}

function owed(
  memory: Memory,
  { worktree, amended }: Work,
  uncovered: readonly Omission[],
): Omission[] {
  const paths = uncovered.map(({ file }) => file);
  const own = new Set(unsettled(memory, worktree, paths));
  const earlier = new Set(worktree.baseline.map(([path]) => path));
  // The part of such a change that no review saw is older than the conversation.
  const beganEarlier = ({ file, reason }: Omission): boolean =>
    reason === UNCOVERED.laterPart && (amended || earlier.has(file));
  return uncovered.filter((omission) => own.has(omission.file) && !beganEarlier(omission));
}

export async function gapsIn(
  home: Home,
  memory: Memory,
  work: Work,
  digest: Digest,
): Promise<Gap[]> {
  const { worktree, leftBehind, present, edited } = work;
  const gaps: Gap[] = [];
  for (const target of edited.entries.length > 0 ? [...leftBehind, present] : leftBehind) {
    const digested = target === present ? await digestedCheck(edited, digest) : null;
    const files = owed(memory, work, digested ?? (await fullCheck(home, worktree.root, target)));
    if (files.length > 0) gaps.push({ target, files });
  }
  return gaps;
}
