// The command that gets the uncovered files reviewed.

import { join, relative, sep } from "node:path";
import type { Omission } from "../../api/subject.ts";
import { UNCOVERED } from "../../approvals/chain.ts";
import { changesToCheck, type Coverage } from "../../approvals/coverage.ts";
import { versionOf } from "../../approvals/versions.ts";
import type { Config } from "../../settings/schema.ts";
import { isLockSummary } from "../../subject/bulk/form.ts";
import type { Collected } from "../../subject/changes/collect.ts";
import { shellWord } from "../../text/shell-word.ts";
import { flagsOf } from "../scope.ts";

interface Command {
  purpose: string;
  text: string;
}

export interface Remedy {
  /** Null where no review would help. */
  command: Command | null;
  /** How many of the uncovered files are left out of every review. */
  unshown: number;
  /** Set where each uncovered file is too large even for a review in parts. */
  isTooLarge?: boolean;
}

interface Check {
  /** As the user typed them. */
  paths: readonly string[];
  config: Config;
  strict: boolean;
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
function asTypedByUser({ reader }: Collected, path: string): string {
  const folder = join(process.cwd(), process.env.GIT_PREFIX ?? "");
  const typed = relative(folder, join(reader.root, path)).replaceAll(sep, "/") || ".";
  return shellWord(typed.startsWith("-") ? `./${typed}` : typed);
}

async function reviewOfFailedCommit(commit: Collected, config: Config): Promise<Command> {
  const target = { scope: "uncommitted" } as const;
  const { changes } = await changesToCheck({ cwd: commit.reader.root, target, config });
  const onDisk = new Map(changes.map(({ path, after }) => [path, versionOf(after)]));
  const files = commit.changes.filter((change) => !isLockSummary(change));
  // With `git commit -p`, the commit holds a version that exists nowhere else.
  if (files.some(({ path, after }) => onDisk.get(path) !== versionOf(after))) {
    return reviewWith(["--staged"], "Stage it with `git add`, then review it:");
  }
  // Files that are not in the commit, such as untracked ones, must not be sent along.
  const inCommit = new Set(commit.changes.map(({ path }) => path));
  const hasOtherChanges = changes.some(({ path }) => !inCommit.has(path));
  const paths = hasOtherChanges
    ? commit.changes.map(({ path }) => asTypedByUser(commit, path))
    : [];
  return reviewWith(["--uncommitted", ...paths]);
}

/** A finished review that omitted these lock files would only repeat its approval. */
function lacksOnlyLocks({ changes }: Collected, uncovered: readonly Omission[]): boolean {
  const locks = new Set(changes.filter(isLockSummary).map(({ path }) => path));
  const hasOtherFiles = changes.length > locks.size;
  return (
    hasOtherFiles &&
    uncovered.every(({ file, reason }) => locks.has(file) && reason === UNCOVERED.unseen)
  );
}

async function commandFor(
  collected: Collected,
  uncovered: readonly Omission[],
  check: Check,
): Promise<Command | null> {
  const { fitOf } = await import("./fit.ts");
  const files = uncovered.map(({ file }) => file);
  const { needsSplit, firstPaths } = await fitOf(collected, new Set(files), check);
  const isFailedCommit = isStagedForOneCommit(collected);
  const scope = isFailedCommit ? ["--uncommitted"] : flagsOf(collected.source.target);
  const narrowedTo = (paths: readonly string[]): string =>
    ["clonst review", ...scope, ...paths.map((path) => asTypedByUser(collected, path))].join(" ");
  const withSplit = ({ purpose, text }: Command): Command => ({
    purpose,
    text: needsSplit ? `${text} --split` : text,
  });

  if (lacksOnlyLocks(collected, uncovered)) {
    return withSplit({ purpose: "To review the lock files:", text: narrowedTo(files) });
  }
  if (firstPaths?.length === 0) return null;
  if (firstPaths) {
    const purpose = "That is too much for one review. Begin with this, then check again:";
    return withSplit({ purpose, text: narrowedTo(firstPaths) });
  }
  if (isFailedCommit) return withSplit(await reviewOfFailedCommit(collected, check.config));
  const purpose = needsSplit
    ? "To review the change in parts, which spends much quota:"
    : undefined;
  return withSplit(reviewWith([...scope, ...check.paths.map(shellWord)], purpose));
}

export async function remedyFor(
  collected: Collected,
  { uncovered }: Coverage,
  check: Check,
): Promise<Remedy | null> {
  if (uncovered.length === 0) return null;
  const omitted = new Set(collected.omitted.map(({ file }) => file));
  const reviewable = uncovered.filter(({ file }) => !omitted.has(file));
  const unshown = uncovered.length - reviewable.length;
  if (reviewable.length === 0) return { command: null, unshown };
  const command = await commandFor(collected, reviewable, check);
  return { command, unshown, isTooLarge: command === null };
}
