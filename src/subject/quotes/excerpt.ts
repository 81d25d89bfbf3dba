// The few lines of code that are kept with a finding.

import type { Anchor } from "../../api/subject.ts";
import type { Match } from "./match.ts";

const LINES_AROUND = 2;
const MOST_QUOTED_LINES = 30;
const LONGEST_LINE = 400;

export const shortened = (line: string): string =>
  line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line;

interface ShownText {
  lines: readonly string[];
  /** Where the file has each of the lines, if not at its own number. Empty for a summary. */
  fileLines?: number[] | undefined;
}

export function placeIn(
  { lines, fileLines }: ShownText,
  { line, count }: Match,
): Pick<Anchor, "line" | "excerpt"> {
  const quoted = Math.min(count, MOST_QUOTED_LINES);
  // In a notebook or a summary, the lines around a quote are not those around it in the file.
  const around = fileLines ? 0 : LINES_AROUND;
  const first = Math.max(1, line - around);
  const lineInFile = fileLines ? (fileLines[line - 1] ?? null) : line;
  const excerpt = {
    first_line: (lineInFile ?? line) - (line - first),
    lines: lines.slice(first - 1, line - 1 + quoted + around).map(shortened),
    quoted_lines: quoted,
  };
  return { line: lineInFile, excerpt };
}
