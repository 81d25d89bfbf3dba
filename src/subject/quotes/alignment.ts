// Which line of a later text each line of an earlier one became.

import { diffArrays } from "diff";

/** For each earlier line, its index among the later ones. Null where it was edited or removed. */
export type Alignment = readonly (number | null)[];

/** Indexes of lines. `end` is not included. */
export interface Range {
  start: number;
  end: number;
}

const SEARCH_LIMITS = { maxEditLength: 4000, timeout: 500 };

export const linesOf = (text: string): string[] => text.replace(/\n$/, "").split("\n");

/** Empty where the texts differ too much to tell in time. */
function alignMiddle(earlier: string[], later: string[]): Map<number, number> {
  const kept = new Map<number, number>();
  let earlierAt = 0;
  let laterAt = 0;
  for (const { added, removed, count } of diffArrays(earlier, later, SEARCH_LIMITS) ?? []) {
    if (!added && !removed) {
      for (let step = 0; step < count; step++) kept.set(earlierAt + step, laterAt + step);
    }
    if (!added) earlierAt += count;
    if (!removed) laterAt += count;
  }
  return kept;
}

/** A line that was only indented anew is still the same line. */
export function align(earlierLines: readonly string[], laterLines: readonly string[]): Alignment {
  const earlier = earlierLines.map((line) => line.trim());
  const later = laterLines.map((line) => line.trim());
  const shorter = Math.min(earlier.length, later.length);
  let head = 0;
  while (head < shorter && earlier[head] === later[head]) head++;
  let tail = 0;
  while (tail < shorter - head && earlier.at(-1 - tail) === later.at(-1 - tail)) tail++;

  const middle = alignMiddle(
    earlier.slice(head, earlier.length - tail),
    later.slice(head, later.length - tail),
  );
  return earlier.map((_, index) => {
    if (index < head) return index;
    if (index >= earlier.length - tail) return index + later.length - earlier.length;
    const kept = middle.get(index - head);
    return kept === undefined ? null : kept + head;
  });
}

/** All that now stands between the unchanged lines above and below `range`. */
export function laterRange(alignment: Alignment, range: Range, laterLength: number): Range {
  const above = alignment.slice(0, range.start).findLast((index) => index !== null);
  const below = alignment.slice(range.end).find((index) => index !== null);
  return { start: (above ?? -1) + 1, end: below ?? laterLength };
}
