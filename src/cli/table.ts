import { clipped, columnsOf, padded } from "./text.ts";

interface Cell {
  text: string;
  paint?: (text: string) => string;
  /** The side from which it may be cut where the terminal is narrow. */
  yields?: "start" | "end";
}

const GAP = "  ";
const NARROWEST = 10;
const reversed = (text: string): string => Array.from(text).toReversed().join("");

function fitted({ text, yields }: Cell, width: number): string {
  return yields === "start" ? reversed(clipped(reversed(text), width)) : clipped(text, width);
}

export function table(rows: readonly Cell[][], width: number): string {
  const columns = (rows[0] ?? []).map((_, at) => ({
    width: rows.reduce((most, row) => Math.max(most, columnsOf(row[at]?.text ?? "")), 0),
    yields: rows.some((row) => row[at]?.yields),
  }));
  let excess =
    columns.reduce((sum, column) => sum + column.width + GAP.length, -GAP.length) - width;
  for (; excess > 0; excess--) {
    const [widest] = columns.filter(({ yields }) => yields).toSorted((a, b) => b.width - a.width);
    if (!widest || widest.width <= NARROWEST) break;
    widest.width--;
  }
  const cellText = (cell: Cell, at: number): string => {
    const room = columns[at]?.width ?? 0;
    const text = fitted(cell, room);
    return (cell.paint?.(text) ?? text) + padded(text, room).slice(text.length);
  };
  return rows.map((row) => row.map(cellText).join(GAP).trimEnd()).join("\n");
}
