// The lines that take a comment. GitHub refuses a whole review for one comment outside its own diff.

import * as z from "zod";
import { type Point, quotedCode } from "../../report/points.ts";
import { type PullAddress, pullPath } from "../address.ts";
import { askAll } from "../gh.ts";
import { comparableCode } from "./markers.ts";

/** For each file, the text of each line of its new version that the diff shows. */
export type Diff = Map<string, Map<number, string>>;

export interface Place {
  path: string;
  line: number;
}

/** A large or binary file has no patch. */
const fileSchema = z.object({ filename: z.string(), patch: z.string().default("") });
const HUNK_HEADER = /^@@ -\S+ \+(\d+)/;

function linesOf(patch: string): Map<number, string> {
  const lines = new Map<number, string>();
  let number = 0;
  for (const row of patch.split("\n")) {
    const start = HUNK_HEADER.exec(row)?.[1];
    if (start !== undefined) {
      number = Number(start);
    } else if (row.startsWith("+") || row.startsWith(" ")) {
      lines.set(number, row.slice(1));
      number += 1;
    }
  }
  return lines;
}

export async function readDiff(pull: PullAddress): Promise<Diff> {
  const files = await askAll({ host: pull.host, path: `${pullPath(pull)}/files` }, fileSchema);
  return new Map(files.map(({ filename, patch }) => [filename, linesOf(patch)]));
}

/** A redacted line is known by the code before its first marker. */
function isSameCode(quoted: string, actual: string): boolean {
  const [beforeSecret = "", afterSecret] = quoted.split("[REDACTED");
  if (afterSecret === undefined) return comparableCode(actual) === comparableCode(quoted);
  return comparableCode(actual).startsWith(comparableCode(beforeSecret));
}

/** Null where the point belongs in the summary. A comment on the wrong line would mislead. */
export function placeIn(diff: Diff, point: Point): Place | null {
  const { file: path, line, anchored } = point;
  const lines = path === null ? undefined : diff.get(path);
  if (path === null || line === null || !lines || anchored === false) return null;
  const quoted = quotedCode(point).filter(({ marked }) => marked);
  if (quoted.length === 0) return lines.has(line) ? { path, line } : null;

  for (const { number, text } of quoted) {
    const actual = number === null ? undefined : lines.get(number);
    if (number !== null && actual !== undefined && isSameCode(text, actual)) {
      return { path, line: number };
    }
  }
  // A later push may have moved the code.
  const [only, other] = [...lines].filter(([, actual]) =>
    isSameCode(quoted[0]?.text ?? "", actual),
  );
  return only && !other ? { path, line: only[0] } : null;
}
