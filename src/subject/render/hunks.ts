// Writes the hunks of a unified diff.

import { structuredPatch, type StructuredPatchHunk } from "diff";
import { enclosingDefinition, FURTHEST_LINES } from "./enclosing.ts";
import { changedWindow } from "./window.ts";

const SHORT_FILE_LINES = 200;
const MOST_EDITS = 4000;
const SEARCH_MS = 1500;
const SHORTEST_SEARCH_MS = 5;

/** The context at which a short file is shown whole. */
export const GENEROUS_CONTEXT = 25;

/** `context` is how many unchanged lines surround each change. */
export type Differ = (before: string, after: string, context: number) => string;

/** All calls of one differ share an allowance of time. Once that is spent, hunks grow coarse. */
export function differ({ namesFunctions = false } = {}): Differ {
  let allowance = SEARCH_MS;
  return (wholeBefore, wholeAfter, wantedContext) => {
    if (wholeBefore === wholeAfter) return "";
    const { before, after, linesAbove } = changedWindow(wholeBefore, wholeAfter, FURTHEST_LINES);
    const oldLines = linesOf(before);
    const newLines = linesOf(after);
    const showsWhole = wantedContext >= GENEROUS_CONTEXT && newLines.length <= SHORT_FILE_LINES;
    const context = showsWhole ? SHORT_FILE_LINES : wantedContext;
    if (before === "" || after === "") return coarseHunk(oldLines, newLines, context, linesAbove);

    const started = Date.now();
    const timeout = Math.max(allowance / 2, SHORTEST_SEARCH_MS);
    const limits = { context, maxEditLength: MOST_EDITS, timeout };
    const patch = structuredPatch("", "", before, after, "", "", limits);
    allowance -= Date.now() - started;
    if (!patch) return coarseHunk(oldLines, newLines, context, linesAbove);

    const written = patch.hunks.map((hunk) => {
      const name = namesFunctions ? functionOf(hunk, oldLines, newLines) : "";
      return `${heading(hunk, linesAbove, name)}${hunk.lines.join("\n")}\n`;
    });
    return written.join("");
  };
}

/** The first function in which the hunk changes something. */
function functionOf(hunk: StructuredPatchHunk, oldLines: string[], newLines: string[]): string {
  let oldAt = hunk.oldStart - 1;
  let newAt = hunk.newStart - 1;
  let followsChange = false;
  for (const line of hunk.lines) {
    const isRemoved = line.startsWith("-");
    const isAdded = line.startsWith("+");
    if ((isRemoved || isAdded) && !followsChange) {
      const name = enclosingDefinition(isRemoved ? oldLines : newLines, isRemoved ? oldAt : newAt);
      if (name !== "") return name;
    }
    followsChange = isRemoved || isAdded;
    if (!isAdded) oldAt++;
    if (!isRemoved) newAt++;
  }
  return "";
}

/**
 * Correct for any two texts, in linear time: all between their common start and end is replaced.
 */
function coarseHunk(
  oldLines: string[],
  newLines: string[],
  context: number,
  linesAbove: number,
): string {
  const shorter = Math.min(oldLines.length, newLines.length);
  let head = 0;
  while (head < shorter && oldLines[head] === newLines[head]) head++;
  let tail = 0;
  while (tail < shorter - head && oldLines.at(-1 - tail) === newLines.at(-1 - tail)) tail++;
  const skippedAbove = Math.max(0, head - context);
  const skippedBelow = Math.max(0, tail - context);
  const place = {
    oldStart: skippedAbove + 1,
    oldLines: oldLines.length - skippedAbove - skippedBelow,
    newStart: skippedAbove + 1,
    newLines: newLines.length - skippedAbove - skippedBelow,
  };
  return [
    heading(place, linesAbove, ""),
    marked(" ", oldLines.slice(skippedAbove, head)),
    marked("-", oldLines.slice(head, oldLines.length - tail)),
    marked("+", newLines.slice(head, newLines.length - tail)),
    marked(" ", oldLines.slice(oldLines.length - tail, oldLines.length - skippedBelow)),
  ].join("");
}

/** Each line with its line end. */
const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

const marked = (sign: string, lines: string[]): string =>
  lines
    .map((line) => sign + (line.endsWith("\n") ? line : `${line}\n\\ No newline at end of file\n`))
    .join("");

const span = (start: number, count: number): string =>
  `${count === 0 ? start - 1 : start},${count}`;

function heading(
  place: Omit<StructuredPatchHunk, "lines">,
  linesAbove: number,
  name: string,
): string {
  const ranges = `-${span(linesAbove + place.oldStart, place.oldLines)} +${span(linesAbove + place.newStart, place.newLines)}`;
  return name === "" ? `@@ ${ranges} @@\n` : `@@ ${ranges} @@ ${name}\n`;
}
