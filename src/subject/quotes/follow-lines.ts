// Where some lines of a text stand after it was edited.

import { align, laterRange, type Range } from "./alignment.ts";

const LINES_AROUND = 2;
/** A line that is so alike was edited where it stands, even if its old form is found elsewhere. */
const EDITED_LINE_LIKENESS = 0.5;

/** Each index of `lines` at which `wanted` begins, indentation aside. */
export function occurrences(lines: readonly string[], wanted: readonly string[]): number[] {
  const trimmed = wanted.map((line) => line.trim());
  return [...lines.keys()].filter((start) =>
    trimmed.every((line, step) => lines[start + step]?.trim() === line),
  );
}

const wordsIn = (line: string): Set<string> => new Set(line.match(/[\p{L}\p{N}_]+|\S/gu));

/** The share of their words and signs that two lines have in common. */
function likeness(one: string, other: string): number {
  const mine = wordsIn(one);
  const theirs = wordsIn(other);
  const shared = [...mine].filter((word) => theirs.has(word)).length;
  const all = mine.size + theirs.size - shared;
  return all === 0 ? 1 : shared / all;
}

function mostAlike(line: string, later: readonly string[], among: Range): number {
  let best = Math.min(among.start, later.length - 1);
  let bestLikeness = 0;
  for (let index = among.start; index < among.end; index++) {
    const found = likeness(line, later[index] ?? "");
    if (found <= bestLikeness) continue;
    best = index;
    bestLikeness = found;
  }
  return best;
}

/** Where the lines and their neighbours stand once in each text, there is no doubt. */
function byNeighbours(earlier: string[], later: string[], range: Range): number | null {
  const first = Math.max(0, range.start - LINES_AROUND);
  const passage = earlier.slice(first, range.end + LINES_AROUND);
  const [only, second] = occurrences(later, passage);
  if (only === undefined || second !== undefined) return null;
  return occurrences(earlier, passage).length === 1 ? only + range.start - first : null;
}

/** The same lines if they are still there or were moved, else the lines that took their place. */
export function followLines(earlier: string[], later: string[], range: Range): Range {
  const quoted = earlier.slice(range.start, range.end);
  const from = (start: number): Range => ({ start, end: start + quoted.length });
  const certain = byNeighbours(earlier, later, range);
  if (certain !== null) return from(certain);

  const alignment = align(earlier, later);
  const replacement = laterRange(alignment, range, later.length);
  const [firstLine = ""] = quoted;
  const start = alignment[range.start] ?? mostAlike(firstLine, later, replacement);
  const isStillThere = likeness(firstLine, later[start] ?? "") >= EDITED_LINE_LIKENESS;
  if (!isStillThere) {
    // A copy that was there before is another place, and must not inherit the finding.
    const unchanged = new Set(alignment);
    const [moved, second] = occurrences(later, quoted).filter((index) => !unchanged.has(index));
    if (moved !== undefined && second === undefined) return from(moved);
  }
  const lastKept = alignment[range.end - 1] ?? null;
  const end = lastKept === null ? Math.min(start + quoted.length, replacement.end) : lastKept + 1;
  return { start, end: Math.max(start + 1, end) };
}
