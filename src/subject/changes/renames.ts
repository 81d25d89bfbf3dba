// Joins a deleted file and a new one into a rename, so that only what differs is sent.

import { changeHoldsNoLogic } from "../logic.ts";
import type { Change, Side } from "./sides.ts";

/** Beyond so many comparisons of a line, only exact renames are found. */
const MOST_COMPARISONS = 5_000_000;
const LEAST_SHARE = 0.5;

/** Gives the path of the deleted file that a new side comes from. */
type FindOrigin = (side: Side) => string | undefined;

const lineSets = new WeakMap<Side, Set<string>>();

function linesOf(side: Side): Set<string> {
  const known = lineSets.get(side);
  if (known) return known;
  const lines = new Set(side.text?.split("\n").map((line) => line.trim()));
  lines.delete("");
  lineSets.set(side, lines);
  return lines;
}

function shareOfCommonLines(one: Side, other: Side): number {
  const lines = linesOf(one);
  const otherLines = linesOf(other);
  let common = 0;
  for (const line of lines) {
    if (otherLines.has(line)) common++;
  }
  return common / Math.max(lines.size, otherLines.size, 1);
}

function byEqualText(deleted: ReadonlyMap<string, Side>): FindOrigin {
  const byHash = new Map([...deleted].map(([path, side]) => [side.hash, path]));
  return (side) => byHash.get(side.hash);
}

function bySimilarText(deleted: ReadonlyMap<string, Side>): FindOrigin {
  let comparisons = 0;
  return (side) => {
    let bestPath: string | undefined;
    let bestShare = 0;
    for (const [path, old] of deleted) {
      if (comparisons > MOST_COMPARISONS) break;
      comparisons += linesOf(side).size + 1;
      const share = shareOfCommonLines(side, old);
      if (share < LEAST_SHARE || share <= bestShare) continue;
      bestPath = path;
      bestShare = share;
    }
    return bestPath;
  };
}

/** Pairs a deleted and a new file that are the same, or share at least half their lines. */
export function pairRenames(changes: readonly Change[]): Change[] {
  const deleted = new Map<string, Side>();
  for (const { path, before, after } of changes) {
    if (before && !after) deleted.set(path, before);
  }
  if (deleted.size === 0) return [...changes];
  const moved = new Set<string>();

  function paired(change: Change, findOrigin: FindOrigin): Change {
    if (change.before || !change.after?.size) return change;
    const from = findOrigin(change.after);
    const before = from === undefined ? undefined : deleted.get(from);
    if (from === undefined || !before) return change;
    // A document needed no review, so code that was one is shown whole.
    const wasExempt = changeHoldsNoLogic({ path: from, before, after: null }) !== null;
    if (wasExempt && changeHoldsNoLogic(change) === null) return change;
    deleted.delete(from);
    moved.add(from);
    return { ...change, renamedFrom: from, before };
  }

  const equal = byEqualText(deleted);
  const similar = bySimilarText(deleted);
  return changes
    .map((change) => paired(change, equal))
    .map((change) => paired(change, similar))
    .filter(({ path }) => !moved.has(path));
}
