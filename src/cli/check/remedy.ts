// The command that gets the uncovered files reviewed.

import { posix } from "node:path";
import { changesToCheck, type Coverage } from "../../approvals/coverage.ts";
import { versionOf } from "../../approvals/versions.ts";
import type { Config } from "../../settings/schema.ts";
import type { Collected } from "../../subject/changes/collect.ts";
import type { Change } from "../../subject/changes/sides.ts";
import { flagsOf, shellWord } from "../scope.ts";

interface Command {
  purpose: string;
  text: string;
}

export interface Remedy {
  /** Null where no review would help. */
  command: Command | null;
  /** How many of the uncovered files are left out of every review. */
  unshown: number;
}

const reviewWith = (words: readonly string[], purpose = "To review the change:"): Command => ({
  purpose,
  text: ["clonst review --continue", ...words].join(" "),
});

/** `git commit -a` and `git commit PATH` stage into a file that is gone once their hook fails. */
const isStagedForOneCommit = ({ source, reader }: Collected): boolean =>
  source.target.scope === "staged" &&
  (reader.repository?.env?.GIT_INDEX_FILE?.endsWith(".lock") ?? false);

/** Git runs a hook at the top level, and names the user's own folder in GIT_PREFIX. */
function asTypedByUser({ path }: Change): string {
  const relative = posix.relative(`/${process.env.GIT_PREFIX ?? ""}`, `/${path}`);
  return shellWord(relative.startsWith("-") ? `./${relative}` : relative);
}

async function reviewOfFailedCommit(commit: Collected, config: Config): Promise<Command> {
  const target = { scope: "uncommitted" } as const;
  const { changes } = await changesToCheck({ cwd: commit.reader.root, target, config });
  const onDisk = new Map(changes.map(({ path, after }) => [path, versionOf(after)]));
  // With `git commit -p`, the commit holds a version that exists nowhere else.
  if (commit.changes.some(({ path, after }) => onDisk.get(path) !== versionOf(after))) {
    return reviewWith(["--staged"], "Stage it with `git add`, then review it:");
  }
  // Files that are not in the commit, such as untracked ones, must not be sent along.
  const hasOtherChanges = changes.length > commit.changes.length;
  const paths = hasOtherChanges ? commit.changes.map(asTypedByUser) : [];
  return reviewWith(["--uncommitted", ...paths]);
}

/** `paths` are as the user typed them. */
export async function remedyFor(
  collected: Collected,
  { uncovered }: Coverage,
  { paths, config }: { paths: readonly string[]; config: Config },
): Promise<Remedy | null> {
  if (uncovered.length === 0) return null;
  const omitted = new Set(collected.omitted.map(({ file }) => file));
  const unshown = uncovered.filter(({ file }) => omitted.has(file)).length;
  if (unshown === uncovered.length) return { command: null, unshown };
  if (isStagedForOneCommit(collected)) {
    return { command: await reviewOfFailedCommit(collected, config), unshown };
  }
  const words = [...flagsOf(collected.source.target), ...paths.map(shellWord)];
  return { command: reviewWith(words), unshown };
}
