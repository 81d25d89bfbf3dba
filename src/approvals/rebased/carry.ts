// Carries a change from one version of a file to another, as a rebase does.

import { diffArrays } from "diff";

/** The lines from `start` up to `end` are replaced by `lines`. */
interface Edit {
  start: number;
  end: number;
  lines: string[];
}

/** Beyond so many added and removed lines, two versions are not compared. */
const MOST_EDITS = 2000;

/** Each line with its line end. */
const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** Null where they differ too much. */
function editsBetween(original: string[], edited: string[]): Edit[] | null {
  const runs = diffArrays(original, edited, { maxEditLength: MOST_EDITS });
  if (!runs) return null;
  const edits: Edit[] = [];
  let at = 0;
  for (const { added, removed, value } of runs) {
    const start = at;
    if (!added) at += value.length;
    if (!added && !removed) continue;
    const lines = added ? value : [];
    const last = edits.at(-1);
    if (last?.end === start) {
      last.end = at;
      last.lines = [...last.lines, ...lines];
    } else {
      edits.push({ start, end: at, lines });
    }
  }
  return edits;
}

/** As in git, two edits conflict unless an unchanged line stands between them. */
function withEdits(original: string[], edits: readonly Edit[]): string | null {
  const pieces: string[][] = [];
  let at = 0;
  for (const { start, end, lines } of edits.toSorted((one, other) => one.start - other.start)) {
    if (pieces.length > 0 && start <= at) return null;
    pieces.push(original.slice(at, start), lines);
    at = end;
  }
  pieces.push(original.slice(at));
  return pieces.flat().join("");
}

/** What `other` becomes by the change from `before` to `after`. Null where that conflicts. */
export function carryChange(
  { before, after }: { before: string; after: string },
  other: string,
): string | null {
  const original = linesOf(before);
  const ofChange = editsBetween(original, linesOf(after));
  const ofOther = ofChange && editsBetween(original, linesOf(other));
  return ofChange && ofOther && withEdits(original, [...ofChange, ...ofOther]);
}
