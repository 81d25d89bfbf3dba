// What the conversation changed in a worktree, told from what was there before. Git alone is asked, no journal.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import type { Target } from "../api/subject.ts";
import type { Project } from "../approvals/digest/project.ts";
import { stampOf } from "../store/notes.ts";
import { contentHash, diskMode, readDisk } from "../subject/disk.ts";
import { sha256 } from "../text/hash.ts";
import { type Changes, entriesSince, LARGEST_READ, tryRepository } from "./changes.ts";
import { readReflog, runsSince } from "./commits.ts";
import type { Memory, Worktree } from "./memory.ts";

export interface Work {
  worktree: Worktree;
  /** What is uncommitted, with the new commits that lead to HEAD, since one review may cover both. */
  present: Target;
  /** Its files in a version that is new to the conversation. */
  edited: Changes;
  /** New commits that HEAD has left, as by a checkout or a rebase. */
  leftBehind: Target[];
  amended: boolean;
  reflog: Worktree["reflog"];
}

/** Thousands of new files, such as dependencies that nothing ignores, must not slow every turn. */
const MOST_HASHED = 1000;
const SETTLED_KEPT = 5 * MOST_HASHED;

function hashOnDisk(root: string, path: string): string {
  const file = readDisk(join(root, path), LARGEST_READ);
  return file ? (file.whole ? contentHash(file.bytes) : `${file.size}`) : "absent";
}

const versionOf = (root: string, path: string): string =>
  sha256([path, diskMode(join(root, path)), hashOnDisk(root, path)].join("\0")).slice(0, 20);

/** Null where the reflog is kept elsewhere, as in a linked worktree: git is then asked every time. */
const reflogStamp = (root: string): string | null => stampOf(join(root, ".git", "logs", "HEAD"));

/** Null for a deleted file. */
function changedAt(root: string, path: string): number | null {
  try {
    return lstatSync(join(root, path)).ctimeMs;
  } catch {
    return null;
  }
}

/** Remembers a worktree with its baseline. In one that the author only entered later, the files' times tell that. */
export async function watch(
  memory: Memory,
  { root, repository }: Project,
  moment: "start" | "later",
): Promise<void> {
  if (repository === null || memory.worktrees.some((known) => known.root === root)) return;
  const stamp = moment === "start" ? reflogStamp(root) : null;
  const [opened, reflog] = await Promise.all([
    tryRepository(root),
    moment === "start" ? readReflog(root) : [],
  ]);
  if (!opened) return;
  const paths = (await entriesSince(opened, opened.head)).map(({ path }) => path);
  const earlier = paths.filter(
    (path) => moment === "start" || (changedAt(root, path) ?? 0) < memory.startedAt,
  );
  const baseline = earlier
    // A file that is there and not touched again is known by its time too. A deletion is not.
    .filter((path, at) => at < MOST_HASHED || changedAt(root, path) === null)
    .map((path): [string, string] => [path, versionOf(root, path)]);
  memory.worktrees.push({
    root,
    repository,
    reflog: { mark: reflog[0]?.line ?? null, stamp },
    baseline,
    settled: [],
  });
}

/** The paths whose present version is the conversation's work, and has not been dealt with. */
export function unsettled(
  memory: Memory,
  { root, baseline, settled }: Worktree,
  paths: readonly string[],
): string[] {
  const known = new Set([...baseline.map(([, version]) => version), ...settled]);
  // A reset makes changes of files that nobody has touched.
  const isTouched = (path: string): boolean =>
    (changedAt(root, path) ?? Infinity) >= memory.startedAt;
  return paths
    .filter(isTouched)
    .slice(0, MOST_HASHED)
    .filter((path) => !known.has(versionOf(root, path)));
}

export async function workIn(memory: Memory, worktree: Worktree): Promise<Work | null> {
  const { root, reflog: known } = worktree;
  const stamp = reflogStamp(root);
  const hasMoved = stamp === null || stamp !== known.stamp;
  const [repository, reflog] = await Promise.all([
    tryRepository(root),
    hasMoved ? readReflog(root) : [],
  ]);
  if (!repository) return null;
  const runs = runsSince(reflog, known.mark, memory.startedAt);
  const latest = runs.at(-1);
  const ref = latest?.tip === repository.head ? latest.base : null;
  const entries = await entriesSince(repository, ref ?? repository.head);
  const paths = entries.map(({ path }) => path);
  const fresh = new Set(unsettled(memory, worktree, paths));
  return {
    worktree,
    present: ref ? { scope: "branch", ref, root } : { scope: "uncommitted", root },
    edited: { repository, entries: entries.filter(({ path }) => fresh.has(path)) },
    leftBehind: runs
      .slice(0, ref ? -1 : undefined)
      .map(({ base, tip }) => ({ scope: "commit", ref: base ? `${base}..${tip}` : tip, root })),
    amended: runs.some(({ amended }) => amended),
    reflog: reflog[0] ? { mark: reflog[0].line, stamp } : known,
  };
}

export function settle({ worktree, edited, reflog }: Work, reminded: readonly string[]): void {
  const paths = new Set([...edited.entries.map(({ path }) => path), ...reminded]);
  const versions = [...paths].map((path) => versionOf(worktree.root, path));
  worktree.settled = [...worktree.settled.slice(-SETTLED_KEPT), ...versions];
  worktree.reflog = reflog;
}
