// One file's difference for a report, within what is left of the report's budget.

import type { FileChange } from "../../report/evidence.ts";
import { type Blobs, unlessMissing } from "../../store/blobs.ts";
import { shortened } from "../../subject/quotes/excerpt.ts";
import type { Differ } from "../../subject/render/hunks.ts";
import { counted } from "../../text/counted.ts";
import type { ChangedText } from "./changed-texts.ts";

/** All files of a report draw on one budget. */
interface Budget {
  characters: number;
  diff: Differ;
}

const LINES_AROUND = 3;
const MOST_LINES = 300;
const LARGEST_TEXT = 2_000_000;

export function fileChange(text: ChangedText, blobs: Blobs, budget: Budget): FileChange {
  const { path, note } = text;
  const unshown = (shortfall: string | null): FileChange => {
    return { path, note, hunks: "", lines: null, shortfall };
  };
  if (text.before === text.after) return unshown(null);
  if (budget.characters <= 0) return unshown("The report has no room for its difference.");

  const read = (key: string | null): string | null =>
    key === null ? "" : unlessMissing(() => blobs.get(key));
  const before = read(text.before);
  const after = read(text.after);
  if (before === null || after === null) return unshown("Its stored text is gone.");
  if (Math.max(before.length, after.length) > LARGEST_TEXT) {
    return unshown("It is too large to compare here.");
  }

  const rows = budget.diff(before, after, LINES_AROUND).split("\n").slice(0, -1);
  const hunks = rows.slice(0, MOST_LINES).map(shortened).join("\n");
  // A long file costs time even where little of it is shown.
  budget.characters -= Math.max(hunks.length, (before.length + after.length) / 100);
  const count = (sign: string): number => rows.filter((row) => row.startsWith(sign)).length;
  const cut = rows.length - MOST_LINES;
  return {
    path,
    note,
    hunks,
    lines: { added: count("+"), removed: count("-") },
    shortfall: cut > 0 ? `The difference goes on for ${counted(cut, "more line")}.` : null,
  };
}
