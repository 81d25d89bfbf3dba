import { structuredPatch } from "diff";

const SHORT_FILE_LINES = 200;
const MOST_EDITS = 4000;
const SEARCH_MS = 1500;

/** The context at which a short file is shown whole. */
export const GENEROUS_CONTEXT = 25;

export type Differ = (before: string, after: string, context: number) => string;

/** Writes the hunks of unified diffs. All its calls share one allowance of time, after which hunks grow coarse. */
export function differ(): Differ {
  let allowance = SEARCH_MS;
  return (before, after, wanted) => {
    if (before === after) return "";
    const [old, next] = [linesOf(before), linesOf(after)];
    const context =
      wanted >= GENEROUS_CONTEXT && next.length <= SHORT_FILE_LINES ? SHORT_FILE_LINES : wanted;
    const started = Date.now();
    const limits = { context, maxEditLength: MOST_EDITS, timeout: Math.max(allowance / 2, 5) };
    const patch =
      before && after ? structuredPatch("", "", before, after, "", "", limits) : undefined;
    allowance -= Date.now() - started;
    if (!patch) return oneHunk(old, next, context);
    return patch.hunks
      .map(
        (hunk) =>
          `${heading(hunk.oldStart, hunk.oldLines, hunk.newStart, hunk.newLines)}${hunk.lines.join("\n")}\n`,
      )
      .join("");
  };
}

/** Correct for any two texts, in linear time: all between their common start and end is replaced. */
function oneHunk(old: string[], next: string[], context: number): string {
  const shorter = Math.min(old.length, next.length);
  let head = 0;
  while (head < shorter && old[head] === next[head]) head++;
  let tail = 0;
  while (tail < shorter - head && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  const start = Math.max(0, head - context);
  const skipped = Math.max(0, tail - context);
  return [
    heading(start + 1, old.length - skipped - start, start + 1, next.length - skipped - start),
    marked(" ", old.slice(start, head)),
    marked("-", old.slice(head, old.length - tail)),
    marked("+", next.slice(head, next.length - tail)),
    marked(" ", old.slice(old.length - tail, old.length - skipped)),
  ].join("");
}

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

const marked = (sign: string, lines: string[]): string =>
  lines
    .map((line) => sign + (line.endsWith("\n") ? line : `${line}\n\\ No newline at end of file\n`))
    .join("");

const span = (start: number, count: number): string =>
  `${count === 0 ? start - 1 : start},${count}`;

const heading = (oldStart: number, oldCount: number, start: number, count: number): string =>
  `@@ -${span(oldStart, oldCount)} +${span(start, count)} @@\n`;
