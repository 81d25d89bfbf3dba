// Holds the conversation's work against the reviews, and words the reminder.
import { checkCoverage } from "../coverage/check.ts";
import type { Omission, Target } from "../review/subject.ts";
import { loadConfig } from "../store/config.ts";
import type { Home } from "../store/home.ts";
import { listSome } from "../subject/paths.ts";
import type { Memory } from "./memory.ts";
import { mustHold } from "./reviews.ts";
import { quoted } from "./quoted.ts";
import { settle, unsettled, type Work } from "./worktree.ts";

interface Gap {
  target: Target;
  files: Omission[];
}

const NAMED = 8;
const ADVICE =
  "If logic, data, an API, state or security is at stake, review it with clonst_review before you finish, with the thread_id of its review if it has one. If it is presentation, a rename, local config or throwaway code, if it is not your change, or if the user declined a review, just finish. This reminder comes once.";

/** The commits that lead to HEAD are judged together with what is uncommitted, since one review may cover both. */
function targetsOf({ runs, head, edited, worktree: { root } }: Work): Target[] {
  const targets = runs.map(({ base, tip }, at): Target => {
    if (base && tip === head && at === runs.length - 1) return { scope: "branch", ref: base, root };
    return { scope: "commit", ref: base ? `${base}..${tip}` : tip, root };
  });
  const needsUncommitted = edited.length > 0 && targets.at(-1)?.scope !== "branch";
  return needsUncommitted ? [...targets, { scope: "uncommitted", root }] : targets;
}

async function gapsIn(home: Home, memory: Memory, work: Work): Promise<Gap[]> {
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
  return gaps.filter(({ files }) => files.length > 0);
}

function describe({ target, files }: Gap): string {
  const names = files.map(({ file, reason }) => `${quoted(file)} (${reason})`);
  return `${listSome(names, NAMED)}, in the target ${quoted(target)}`;
}

/** Settles what it has judged. Work that is held back stays unsettled, and is judged at a later stop. */
export async function remind(home: Home, memory: Memory, works: readonly Work[]): Promise<string | null> {
  const gaps: Gap[] = [];
  for (const work of works.filter(({ worktree }) => !mustHold(home, worktree, memory.startedAt))) {
    const found = await gapsIn(home, memory, work);
    const reminded = found.flatMap(({ files }) => files.map(({ file }) => file));
    settle(work, reminded);
    gaps.push(...found);
  }
  if (gaps.length === 0) return null;
  return `No Clonst review covers these changes: ${gaps.map(describe).join("; ")}.\n${ADVICE}`;
}
