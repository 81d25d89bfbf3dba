// Cuts the text of one file that is too large for any part: between hunks, and else between lines.

import { sha256 } from "../../text/hash.ts";

/** Where a piece starts, so that a later round can cut at the same place. */
export interface Cut {
  /** Counts the lines of the text that is shown, from 0. */
  row: number;
  /** The hash of the first lines there. */
  anchor: string;
}

export interface Piece extends Cut {
  text: string;
  /** The line of the new file at which it starts. */
  line: number;
  earlierPart: number | null;
}

interface Start {
  row: number;
  earlierPart: number | null;
}

export interface Cuttable {
  text: string;
  isDiff: boolean;
}

const ANCHOR_ROWS = 3;
const ANCHOR_REACH = 2000;
const HUNK_HEADING = /^@@ -\d+,\d+ \+(\d+),\d+ @@/;

const isHeading = (row: string | undefined): boolean => HUNK_HEADING.test(row ?? "");

/** Line numbers shift with every edit above them, which is no change to this text. */
export const withoutLineNumbers = (text: string): string =>
  text.replaceAll(/^@@ -\d+,\d+ \+\d+,\d+ @@/gm, "@@");

const anchorAt = (rows: readonly string[], row: number): string =>
  sha256(withoutLineNumbers(rows.slice(row, row + ANCHOR_ROWS).join(""))).slice(0, 16);

/** Where an earlier cut lies now. If its lines were edited, it stays at its old row. */
function follow(rows: readonly string[], { row, anchor }: Cut): number {
  if (row === 0) return 0;
  for (let distance = 0; distance <= ANCHOR_REACH; distance++) {
    const near = [row + distance, row - distance].filter((each) => each > 0 && each < rows.length);
    const found = near.find((each) => anchorAt(rows, each) === anchor);
    if (found !== undefined) return found;
  }
  return row;
}

function earlierStarts(
  rows: readonly string[],
  cuts: readonly (Cut & { part: number })[],
): Start[] {
  const starts: Start[] = [{ row: 0, earlierPart: null }];
  for (const cut of cuts.toSorted((one, other) => one.row - other.row)) {
    const start = { row: follow(rows, cut), earlierPart: cut.part };
    if (start.row === 0) starts[0] = start;
    else if (start.row < rows.length && start.row > (starts.at(-1)?.row ?? 0)) starts.push(start);
  }
  return starts;
}

/** The rows at which to cut `from` to `to` further. A hunk is cut only where it alone is too large. */
function furtherCuts(
  rows: readonly string[],
  { from, to, isDiff }: { from: number; to: number; isDiff: boolean },
  capacity: number,
): number[] {
  const cuts: number[] = [];
  let start = from;
  while (start < to) {
    let end = start + 1;
    let bytes = Buffer.byteLength(rows[start] ?? "");
    let lastHunk: number | null = null;
    for (; end < to; end++) {
      if (isDiff && isHeading(rows[end])) lastHunk = end;
      bytes += Buffer.byteLength(rows[end] ?? "");
      if (bytes > capacity) break;
    }
    start = end < to ? (lastHunk ?? end) : to;
    if (start < to) cuts.push(start);
  }
  return cuts;
}

function lineAt(rows: readonly string[], row: number, isDiff: boolean): number {
  if (!isDiff) return row + 1;
  const heading = rows.findLastIndex((each, index) => index <= row && isHeading(each));
  const firstLine = Number(HUNK_HEADING.exec(rows[heading] ?? "")?.[1] ?? 1);
  return firstLine + rows.slice(heading + 1, row).filter((each) => /^[ +]/.test(each)).length;
}

/** A piece is cut anew, to `capacity`, only where it has grown over `limit`. */
export function cutIntoPieces(
  { text, isDiff }: Cuttable,
  earlierCuts: readonly (Cut & { part: number })[],
  { limit, capacity }: { limit: number; capacity: number },
): Piece[] {
  const rows = text.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const kept = earlierStarts(rows, earlierCuts);
  const starts = kept.flatMap((start, index) => {
    const range = { from: start.row, to: kept[index + 1]?.row ?? rows.length, isDiff };
    if (Buffer.byteLength(rows.slice(range.from, range.to).join("")) <= limit) return [start];
    const added = furtherCuts(rows, range, capacity).map((row) => ({ row, earlierPart: null }));
    return [start, ...added];
  });
  return starts.map(({ row, earlierPart }, index) => ({
    row,
    anchor: anchorAt(rows, row),
    text: rows.slice(row, starts[index + 1]?.row).join(""),
    line: lineAt(rows, row, isDiff),
    earlierPart,
  }));
}
