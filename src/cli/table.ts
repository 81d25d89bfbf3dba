import { clipped, columnsOf } from "./text.ts";

export interface Cell {
  text: string;
  paint?: (text: string) => string;
  /** The side from which it may be cut where the terminal is narrow. */
  yields?: "start" | "end";
}

interface Column {
  width: number;
  yields: boolean;
}

const GAP = "  ";
const NARROWEST = 10;

function measureColumn(rows: readonly Cell[][], at: number): Column {
  const cells = rows.flatMap((row) => row[at] ?? []);
  return {
    width: cells.reduce((widest, cell) => Math.max(widest, columnsOf(cell.text)), 0),
    yields: cells.some((cell) => cell.yields !== undefined),
  };
}

const totalWidth = (columns: readonly Column[]): number =>
  columns.reduce((sum, column) => sum + column.width, 0) + GAP.length * (columns.length - 1);

/** Takes from the widest column that yields, until the table fits or none can give more. */
function narrowToFit(columns: Column[], width: number): void {
  const yielding = columns.filter((column) => column.yields);
  while (totalWidth(columns) > width) {
    const [widest] = yielding.toSorted((a, b) => b.width - a.width);
    if (!widest || widest.width <= NARROWEST) return;
    widest.width -= 1;
  }
}

function cellText(cell: Cell, width: number): string {
  const text = clipped(cell.text, width, cell.yields);
  const padding = " ".repeat(Math.max(0, width - columnsOf(text)));
  return (cell.paint?.(text) ?? text) + padding;
}

export function table(rows: readonly Cell[][], width: number): string {
  const columns = (rows[0] ?? []).map((_, at) => measureColumn(rows, at));
  narrowToFit(columns, width);
  const lines = rows.map((row) => {
    const cells = row.map((cell, at) => cellText(cell, columns[at]?.width ?? 0));
    return cells.join(GAP).trimEnd();
  });
  return lines.join("\n");
}
