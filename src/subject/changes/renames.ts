import { holdsNoLogic } from "../logic.ts";
import type { Change, Side } from "./sides.ts";

/** Beyond so many comparisons of a line, only exact renames are found. */
const MOST_COMPARISONS = 5_000_000;

const lineSets = new WeakMap<Side, Set<string>>();

function linesOf(side: Side): Set<string> {
  const lines = lineSets.get(side) ?? new Set(side.text?.split("\n").map((line) => line.trim()));
  lines.delete("");
  lineSets.set(side, lines);
  return lines;
}

function sharedLines(one: Side, other: Side): number {
  const others = linesOf(other);
  let count = 0;
  for (const line of linesOf(one)) if (others.has(line)) count++;
  return count;
}

/** Whether a change brings in at least half the lines of `original`. Brackets and the like, which any file has, do not count. */
export function carries({ before, after }: Change, original: Side): boolean {
  if (!after || original.size === 0) return false;
  const telling = [...linesOf(original)].filter((line) => /[\p{L}\d]/u.test(line));
  const brought = telling.filter(
    (line) => linesOf(after).has(line) && !(before && linesOf(before).has(line)),
  );
  return after.hash === original.hash || brought.length >= Math.max(1, telling.length / 2);
}

/** Joins a deleted and a new file that are the same, or share at least half their lines. */
export function pairRenames(changes: readonly Change[]): Change[] {
  const deleted = new Map(
    changes.flatMap(({ path, before, after }) => (before && !after ? [[path, before]] : [])),
  );
  if (deleted.size === 0) return [...changes];
  const byHash = new Map([...deleted].map(([path, side]) => [side.hash, path]));
  const moved = new Set<string>();
  let comparisons = 0;

  function mostAlike(side: Side): string | undefined {
    let best = { path: undefined as string | undefined, share: 0.499 };
    for (const [path, old] of deleted) {
      if (comparisons > MOST_COMPARISONS) break;
      comparisons += linesOf(side).size + 1;
      const share = sharedLines(side, old) / Math.max(linesOf(side).size, linesOf(old).size, 1);
      if (share > best.share) best = { path, share };
    }
    return best.path;
  }

  const pairBy =
    (find: (side: Side) => string | undefined) =>
    (change: Change): Change => {
      const from = change.after?.size && !change.before ? find(change.after) : undefined;
      const before = from === undefined ? undefined : deleted.get(from);
      if (from === undefined || !before) return change;
      // A document needed no review, so code that was one is shown whole.
      if (holdsNoLogic(from) && !holdsNoLogic(change.path)) return change;
      deleted.delete(from);
      moved.add(from);
      return { ...change, renamedFrom: from, before };
    };

  return changes
    .map(pairBy((side) => byHash.get(side.hash)))
    .map(pairBy(mostAlike))
    .filter(({ path }) => !moved.has(path));
}
