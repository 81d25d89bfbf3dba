// Tells what the conversation changed in a worktree from what was there before.

import { lstatSync } from "node:fs";
import { join } from "node:path";
import { ClonstError } from "../api/error.ts";
import type { Target } from "../api/subject.ts";
import { changesToCheck } from "../approvals/coverage.ts";
import { versionOf } from "../approvals/versions.ts";
import type { Config } from "../settings/schema.ts";
import type { Collected } from "../subject/changes/collect.ts";
import type { Change } from "../subject/changes/sides.ts";
import { sha256 } from "../text/hash.ts";
import { readReflog } from "./commits.ts";
import type { Memory, Worktree } from "./memory.ts";

/** Names a file in its changed version. */
export const fingerprintOf = ({ path, after }: Change): string =>
  sha256(`${path}\0${versionOf(after)}`).slice(0, 20);

/** Null where git cannot read the target just now. */
export async function changesIn(
  config: Config,
  root: string,
  target: Target,
): Promise<Collected | null> {
  try {
    return await changesToCheck({ cwd: root, target, config });
  } catch (error) {
    if (error instanceof ClonstError) return null;
    throw error;
  }
}

/** Null for a deleted file. */
function changedAt(root: string, path: string): number | null {
  try {
    return lstatSync(join(root, path)).ctimeMs;
  } catch {
    return null;
  }
}

/** Starts to watch a worktree. If the author only entered it later, file times tell what is older. */
export async function watchWorktree(
  config: Config,
  memory: Memory,
  { root, enteredLater }: { root: string; enteredLater: boolean },
): Promise<void> {
  if (memory.worktrees.some((known) => known.root === root)) return;
  const [uncommitted, reflog] = await Promise.all([
    changesIn(config, root, { scope: "uncommitted" }),
    enteredLater ? [] : readReflog(root),
  ]);
  if (!uncommitted) return;
  const isOlder = ({ path }: Change): boolean => (changedAt(root, path) ?? 0) < memory.startedAt;
  const earlier = enteredLater ? uncommitted.changes.filter(isOlder) : uncommitted.changes;
  memory.worktrees.push({
    root,
    reflogMark: reflog[0]?.line ?? null,
    changedBefore: earlier.map(({ path }) => path),
    baseline: earlier.map(fingerprintOf),
    reminded: [],
  });
}

/** The changes that this conversation made, and that its author has not been reminded of. */
export function newChanges(memory: Memory, worktree: Worktree, changes: Change[]): Change[] {
  const known = new Set([...worktree.baseline, ...worktree.reminded]);
  // A reset makes changes of files that nobody has touched.
  const isTouched = ({ path }: Change): boolean =>
    (changedAt(worktree.root, path) ?? Infinity) >= memory.startedAt;
  return changes.filter((change) => isTouched(change) && !known.has(fingerprintOf(change)));
}
