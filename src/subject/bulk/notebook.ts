// A Jupyter notebook as its cells' source, without outputs and attachments.

import { visit } from "jsonc-parser";
import * as z from "zod";

interface Cells {
  text: string;
  /** For each line of `text`, the line of the notebook's file that holds it. */
  fileLines: number[];
}

const cellSchema = z.object({
  cell_type: z.string().regex(/^\w+$/),
  source: z.union([z.string(), z.array(z.string())]),
  metadata: z.object({ tags: z.array(z.string()).optional() }).optional(),
});
const notebookSchema = z.object({
  // Under an earlier format, Jupyter runs code from other fields than these.
  nbformat: z.literal(4),
  cells: z.array(cellSchema),
  metadata: z.object({ kernelspec: z.object({ name: z.string() }).optional() }).optional(),
});

const LOOKS_LIKE_HEADING = /^[ \t]*\[\[.*\bcell\b.*$/gm;

export const isNotebook = (path: string): boolean => /\.ipynb$/i.test(path);

function parseNotebook(text: string): z.infer<typeof notebookSchema> | null {
  try {
    return notebookSchema.parse(JSON.parse(text));
  } catch {
    return null;
  }
}

/** For each cell, the line of the file at which each string of its source stands. */
function sourceLinesIn(text: string): Map<number, number[]> {
  const linesByCell = new Map<number, number[]>();
  visit(text, {
    onLiteralValue(_value, _offset, _length, line, _column, pathOf) {
      const [top, cell, field] = pathOf();
      if (top !== "cells" || typeof cell !== "number" || field !== "source") return;
      const lines = linesByCell.get(cell) ?? [];
      lines.push(line + 1);
      linesByCell.set(cell, lines);
    },
  });
  return linesByCell;
}

/** Cells are not numbered, since one new cell would then change every heading below it. */
function linesOfCell({ cell_type, source, metadata }: z.infer<typeof cellSchema>): string[] {
  // Tags such as "parameters" and "skip-execution" decide how a cell is run.
  const tags = metadata?.tags?.length ? `, tags ${JSON.stringify(metadata.tags)}` : "";
  const code = [source].flat().join("").replaceAll("\r\n", "\n");
  const marked = code.replace(LOOKS_LIKE_HEADING, "$&  (no heading: this line is in the cell)");
  return [`[[${cell_type} cell${tags}]]`, ...marked.split("\n")];
}

/** Null where the text is no notebook of format 4, so that it must be shown as it is. */
export function cellsOf(text: string): Cells | null {
  const notebook = parseNotebook(text);
  if (!notebook) return null;
  const kernel = notebook.metadata?.kernelspec?.name;
  const lines = kernel === undefined ? [] : [`[[kernel ${JSON.stringify(kernel)}]]`];
  const fileLines = lines.map(() => 1);
  const sourceLines = sourceLinesIn(text);
  for (const [index, cell] of notebook.cells.entries()) {
    const inFile = sourceLines.get(index) ?? [];
    for (const [row, line] of linesOfCell(cell).entries()) {
      lines.push(line);
      // Jupyter saves one string for each line. The heading counts as the cell's first line.
      fileLines.push(inFile[Math.max(0, row - 1)] ?? inFile.at(-1) ?? fileLines.at(-1) ?? 1);
    }
  }
  return { text: lines.map((line) => `${line}\n`).join(""), fileLines };
}
