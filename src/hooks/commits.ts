// Which commits were made in this worktree. Only the reflog tells them from those that a pull or a checkout brought.
import { askGit } from "../subject/git/command.ts";

interface ReflogEntry {
  line: string;
  commit: string;
  /** The first one. */
  parent: string | null;
  time: number;
  action: string;
}

/** Commits made one after the other. */
interface Run {
  /** Null for a repository's first commit. */
  base: string | null;
  tip: string;
  /** Whether the first of them amends an older commit, whose change is then a part of theirs. */
  amended: boolean;
}

const LOOK_BACK = 200;

/** Newest first. Empty where there is no commit, or no reflog. */
export async function readReflog(root: string): Promise<ReflogEntry[]> {
  const options = [
    "--no-show-signature",
    "--date=unix",
    "--format=%H,%P,%gd %gs",
    `--max-count=${LOOK_BACK}`,
  ];
  const listing = await askGit({ root }, "log", "--walk-reflogs", ...options, "HEAD", "--");
  return (listing ?? "").split("\n").flatMap((text) => {
    const [line, commit, parent, seconds, action = ""] =
      /^(\w+),(\w*)[\w ]*,\S*@\{(\d+)\} ?([^:]*)/.exec(text) ?? [];
    return line && commit
      ? { line: line.trim(), commit, parent: parent || null, time: Number(seconds) * 1000, action }
      : [];
  });
}

/** Oldest first. Without a mark, the reflog's whole seconds have to do. */
export function runsSince(
  reflog: readonly ReflogEntry[],
  mark: string | null,
  startedAt: number,
): Run[] {
  const known = reflog.findIndex(({ line, time }) => line === mark || time + 1000 <= startedAt);
  const runs: Run[] = [];
  let current: Run | null = null;
  for (const [at, { commit, parent, action }] of [...reflog.entries()]
    .slice(0, known < 0 ? undefined : known)
    .toReversed()) {
    const amended = action === "commit (amend)";
    if (commit === reflog[at + 1]?.commit) continue;
    // An amended first commit shares no history with what it replaces, so it can only be judged whole.
    if (parent === null && action.startsWith("commit")) {
      current = null;
      runs.push({ base: null, tip: commit, amended });
    } else if (action === "commit" || amended) {
      if (current) current.tip = commit;
      else runs.push((current = { base: parent, tip: commit, amended }));
    } else {
      current = null;
    }
  }
  return runs;
}
