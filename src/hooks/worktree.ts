// What the conversation changed in a worktree, told from what was there before. Git alone is asked, no journal.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { changedLogicFiles } from "../coverage/changed-logic.ts";
import { DEFAULT_DENY_READ } from "../store/deny-read.ts";
import { contentHash, readDisk } from "../subject/disk.ts";
import { locateRepository } from "../subject/git/repository.ts";
import { sha256 } from "../text/hash.ts";
import { readReflog, type Run, runsSince } from "./commits.ts";
import type { Memory, Worktree } from "./memory.ts";

export interface Work {
  worktree: Worktree;
  /** Uncommitted files in a version that is new to the conversation. */
  edited: string[];
  runs: Run[];
  head: string | null;
  reflogMark: string | null;
}

const LARGEST_HASHED = 4_000_000;
const SETTLED_KEPT = 5000;

// The user's own patterns apply later, once there is a reason to load the settings.
const uncommittedLogic = async (cwd: string): Promise<string[]> =>
  (await changedLogicFiles(cwd, { deny_read: DEFAULT_DENY_READ, exclude: [] })).map(({ path }) => path);

function versionOf(root: string, path: string): string {
  const file = readDisk(join(root, path), LARGEST_HASHED);
  const state = file ? `${file.mode}:${file.whole ? contentHash(file.bytes) : file.size}` : "absent";
  return sha256(`${path}\0${state}`).slice(0, 20);
}

/** Null for a deleted file. */
function changedAt(root: string, path: string): number | null {
  try {
    return lstatSync(join(root, path)).ctimeMs;
  } catch {
    return null;
  }
}

/**
 * The worktree that holds `cwd`, which is remembered with its baseline when it is first met. Null outside git.
 * In one that the author only entered later, the files' times tell what was there before.
 */
export async function watch(memory: Memory, cwd: string, moment: "start" | "later"): Promise<Worktree | null> {
  const knownAt = (root: string): Worktree | undefined => memory.worktrees.find((known) => known.root === root);
  const location = knownAt(cwd) ?? (await locateRepository(cwd));
  if (!location) return null;
  const { root, repository } = location;
  const known = knownAt(root);
  if (known) return known;
  const [paths, reflog] = await Promise.all([uncommittedLogic(root), moment === "start" ? readReflog(root) : []]);
  const earlier = paths.filter((path) => moment === "start" || (changedAt(root, path) ?? 0) < memory.startedAt);
  const baseline = earlier.map((path): [string, string] => [path, versionOf(root, path)]);
  const worktree = { root, repository, reflogMark: reflog[0]?.line ?? null, baseline, settled: [] };
  memory.worktrees.push(worktree);
  return worktree;
}

/** The paths whose present version is the conversation's work, and has not been dealt with. */
export function unsettled(memory: Memory, { root, baseline, settled }: Worktree, paths: readonly string[]): string[] {
  const known = new Set([...baseline.map(([, version]) => version), ...settled]);
  // A reset makes changes of files that nobody has touched.
  const isTouched = (path: string): boolean => (changedAt(root, path) ?? Infinity) >= memory.startedAt;
  return paths.filter((path) => isTouched(path) && !known.has(versionOf(root, path)));
}

export async function workIn(memory: Memory, worktree: Worktree): Promise<Work> {
  const [paths, reflog] = await Promise.all([uncommittedLogic(worktree.root), readReflog(worktree.root)]);
  return {
    worktree,
    edited: unsettled(memory, worktree, paths),
    runs: runsSince(reflog, worktree.reflogMark, memory.startedAt),
    head: reflog[0]?.commit ?? null,
    reflogMark: reflog[0]?.line ?? null,
  };
}

export function settle({ worktree, edited, reflogMark }: Work, reminded: readonly string[]): void {
  const versions = [...new Set([...edited, ...reminded])].map((path) => versionOf(worktree.root, path));
  worktree.settled = [...worktree.settled.slice(-SETTLED_KEPT), ...versions];
  worktree.reflogMark = reflogMark;
}
