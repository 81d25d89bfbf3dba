// Which of the conversation's changes no review covers.
import type { Omission, Target } from "../review/subject.ts";
import type { Home } from "../store/home.ts";
import { forbiddenUnder, omittedByName } from "../subject/omissions.ts";
import type { Digest } from "./digest.ts";
import type { Memory } from "./memory.ts";
import { changedTexts } from "./uncommitted.ts";
import { hashOnDisk, unsettled, type Work } from "./worktree.ts";

export interface Gap {
  target: Target;
  files: Omission[];
}

/** The commits that lead to HEAD are judged together with what is uncommitted, since one review may cover both. */
function targetsOf({ runs, head, edited, worktree: { root } }: Work): Target[] {
  const targets = runs.map(({ base, tip }, at): Target => {
    if (base && tip === head && at === runs.length - 1) return { scope: "branch", ref: base, root };
    return { scope: "commit", ref: base ? `${base}..${tip}` : tip, root };
  });
  const needsUncommitted = edited.entries.length > 0 && targets.at(-1)?.scope !== "branch";
  return needsUncommitted ? [...targets, { scope: "uncommitted", root }] : targets;
}

/** The answer of `clonst check` without its cost, where no review ended on any of these versions. Else null. */
async function plainGap(
  { runs, edited, worktree: { root } }: Work,
  { reviewed, patterns }: Digest,
): Promise<Gap | null> {
  if (runs.length > 0) return null;
  const hashes = new Map(reviewed);
  const omits = omittedByName(forbiddenUnder(root, patterns), patterns);
  const paths = await changedTexts({ ...edited, entries: edited.entries.filter(({ path }) => !omits(path)) });
  if (!paths || paths.some((path) => hashes.get(path)?.includes(hashOnDisk(root, path)))) return null;
  const files = paths
    .toSorted()
    .map((file) => ({ file, reason: hashes.has(file) ? "changed since it was reviewed" : "not reviewed" }));
  return { target: { scope: "uncommitted", root }, files };
}

async function checkedGaps(home: Home, memory: Memory, work: Work): Promise<Gap[]> {
  const [{ checkCoverage }, { loadConfig }] = await Promise.all([
    import("../coverage/check.ts"),
    import("../store/config.ts"),
  ]);
  const { worktree, runs } = work;
  const { config } = loadConfig(home);
  const earlier = new Set(worktree.baseline.map(([path]) => path));
  const gaps: Gap[] = [];
  for (const target of targetsOf(work)) {
    const { uncovered } = await checkCoverage({ home, cwd: worktree.root, target, config });
    const paths = uncovered.map(({ file }) => file);
    const own = new Set(unsettled(memory, worktree, paths));
    const isOwed = ({ file, reason }: Omission): boolean => {
      // The part of such a change that no review saw is older than the conversation.
      const beganEarlier = earlier.has(file) || runs.some(({ amended }) => amended);
      return own.has(file) && !(beganEarlier && reason.startsWith("only a later part"));
    };
    gaps.push({ target, files: uncovered.filter(isOwed) });
  }
  return gaps;
}

export async function gapsIn(home: Home, memory: Memory, work: Work, digest: Digest): Promise<Gap[]> {
  const plain = await plainGap(work, digest);
  return (plain ? [plain] : await checkedGaps(home, memory, work)).filter(({ files }) => files.length > 0);
}
