// Which commits were made in this worktree. Only the reflog tells them from those that a pull or a
// checkout brought.

import type { Target } from "../api/subject.ts";
import { askGit } from "../subject/git/command.ts";

interface ReflogEntry {
  line: string;
  commit: string;
  firstParent: string | null;
  time: number;
  action: string;
}

/** Commits made one after the other. */
export interface Series {
  /** Null for a repository's first commit. */
  base: string | null;
  tip: string;
  /** Whether the first of them amends an older commit, whose change is then a part of theirs. */
  amended: boolean;
}

const LOG_OPTIONS = [
  "--walk-reflogs",
  "--no-show-signature",
  "--date=unix",
  "--format=%H,%P,%gd %gs",
  "--max-count=200",
];
const LOG_LINE = /^(\w+),(\w*)[\w ]*,\S*@\{(\d+)\} ?([^:]*)/;

function parseEntry(text: string): ReflogEntry | null {
  const [line, commit, parent, seconds, action = ""] = LOG_LINE.exec(text) ?? [];
  if (!line || !commit) return null;
  const time = Number(seconds) * 1000;
  return { line: line.trim(), commit, firstParent: parent || null, time, action };
}

/** Newest first. Empty where there is no commit, or no reflog. */
export async function readReflog(root: string): Promise<ReflogEntry[]> {
  const listing = (await askGit({ root }, "log", ...LOG_OPTIONS, "HEAD", "--")) ?? "";
  return listing.split("\n").flatMap((text) => parseEntry(text) ?? []);
}

/** Oldest first. Without a mark, the reflog's whole seconds have to do. */
export function seriesSince(
  reflog: readonly ReflogEntry[],
  { mark, startedAt }: { mark: string | null; startedAt: number },
): Series[] {
  const firstOld = reflog.findIndex(({ line, time }) => line === mark || time + 1000 <= startedAt);
  const recent = firstOld < 0 ? reflog : reflog.slice(0, firstOld);
  const moves = recent.filter(({ commit }, at) => commit !== reflog[at + 1]?.commit);
  const all: Series[] = [];
  let current: Series | null = null;
  for (const { commit, firstParent, action } of moves.toReversed()) {
    const amended = action === "commit (amend)";
    if (firstParent === null && action.startsWith("commit")) {
      // An amended first commit shares no history with the one it replaces, so it is checked whole.
      current = null;
      all.push({ base: null, tip: commit, amended });
    } else if (action !== "commit" && !amended) {
      current = null;
    } else if (current) {
      current.tip = commit;
    } else {
      current = { base: firstParent, tip: commit, amended };
      all.push(current);
    }
  }
  return all;
}

export function commitsOf({ base, tip }: Series, root: string): Target {
  return { scope: "commit", ref: base ? `${base}..${tip}` : tip, root };
}
