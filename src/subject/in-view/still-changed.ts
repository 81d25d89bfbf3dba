// Tells a change that was undone from one that is merely out of sight.

import { join } from "node:path";
import { ClonstError } from "../../api/error.ts";
import type { Target } from "../../api/subject.ts";
import type { Config } from "../../settings/schema.ts";
import { collect, type Collected } from "../changes/collect.ts";
import { diskMode } from "../disk.ts";
import { askGit } from "../git/command.ts";
import { isAncestor } from "../git/history.ts";
import { openRepository } from "../git/repository.ts";
import type { SnapshotFile, Source } from "../snapshot.ts";

interface Comparison {
  /** Of the snapshot that showed the files. */
  source: Source;
  next: Source | null;
  isSameTarget: boolean;
  config: Config;
}

const WORKTREE: Target = { scope: "uncommitted" };
const commitTarget = (ref: string): Target => ({ scope: "commit", ref });

/** The earlier branch or commit, where it lives on beside the work that is now reviewed. */
async function workLeftBehind({ source, next, isSameTarget }: Comparison): Promise<string | null> {
  const { root, branch } = source.origin;
  const repository = await openRepository(root);
  const hasSwitched = branch !== null && next?.origin.branch !== branch;
  if (isSameTarget && !hasSwitched) return null;
  const earlier = source.tip ?? (hasSwitched ? `refs/heads/${branch}` : null);
  if (earlier === null) return null;
  if (await isAncestor(repository, earlier, next?.tip ?? "HEAD")) return null;
  // A commit that was amended or rebased away is on no branch.
  const branches = await askGit(repository, "branch", "--all", "--contains", earlier);
  return branches ? earlier : null;
}

/** Each tree in which the change may still stand. */
async function treesToSearch(comparison: Comparison): Promise<Target[]> {
  const { source, next } = comparison;
  const nextTip = next?.origin.repository === source.origin.repository ? next.tip : null;
  const trees: Target[] = [];
  // Where both rounds review commits, the files on disk may be other work altogether.
  if (source.tip === null || nextTip === null) trees.push(WORKTREE);
  if (nextTip !== null) trees.push(commitTarget(nextTip));
  const leftBehind = await workLeftBehind(comparison);
  if (leftBehind !== null) trees.push(commitTarget(leftBehind));
  return trees;
}

function changesSinceBase(
  tree: Target,
  files: readonly SnapshotFile[],
  { source, config }: Comparison,
): Promise<Collected> {
  const { root } = source.origin;
  const target = { ...tree, paths: files.map(({ path }) => path) };
  const pinned = { ...source, target, folder: root, confined: false };
  return collect({ target, pinned, projectPath: null, cwd: root, config });
}

function holdsChange(found: Collected, file: SnapshotFile, isRebased: boolean): boolean {
  if (found.omitted.some((omission) => omission.file === file.path)) return true;
  const change = found.changes.find(({ path }) => path === file.path);
  // After a rebase, others' edits also differ from the earlier base. Only the reviewed version counts.
  if (isRebased) return change !== undefined && change.after?.hash === file.after?.hash;
  return change !== undefined;
}

async function changedInGit(
  files: readonly SnapshotFile[],
  comparison: Comparison,
): Promise<SnapshotFile[]> {
  const { source, next, isSameTarget } = comparison;
  const isRebased = isSameTarget && next?.origin.base !== source.origin.base;
  const trees = await treesToSearch(comparison);
  const found = await Promise.all(trees.map((tree) => changesSinceBase(tree, files, comparison)));
  return files.filter((file) => found.some((each) => holdsChange(each, file, isRebased)));
}

/** Those of `files` that still differ from what their change started from. */
export async function stillChanged(
  files: readonly SnapshotFile[],
  comparison: Comparison,
): Promise<SnapshotFile[]> {
  const { origin, target, tip } = comparison.source;
  // Git lists no new file that is now ignored, and knows nothing of a review of whole files.
  const isNewOnDisk = ({ path, before }: SnapshotFile): boolean =>
    tip === null && before === null && diskMode(join(origin.root, path)) !== null;
  if (target.scope === "files") return files.filter(isNewOnDisk);
  try {
    const changed = await changedInGit(files, comparison);
    return files.filter((file) => changed.includes(file) || isNewOnDisk(file));
  } catch (error) {
    if (!(error instanceof ClonstError)) throw error;
    // The earlier worktree or base cannot be read, so nothing shows that the change was undone.
    return [...files];
  }
}
