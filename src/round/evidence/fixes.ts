// The corrected code of each resolved finding and each fixed minor defect.

import type { Review } from "../../ledger/state.ts";
import type { CodeLine, Fix } from "../../report/evidence.ts";
import { codeAsRaised, roundOfFix } from "../../report/points.ts";
import type { Blobs } from "../../store/blobs.ts";
import { align, type Alignment, laterRange, type Range } from "../../subject/quotes/alignment.ts";
import { shortened } from "../../subject/quotes/excerpt.ts";
import { type Trace, traceAnchor } from "../../subject/quotes/follow.ts";
import type { Snapshot } from "../../subject/snapshot.ts";

const LINES_AROUND = 2;
const MOST_LINES = 40;

/** Lines that were added beyond an unchanged outer neighbour are too far away to pass for the fix. */
function laterWindow(alignment: Alignment, window: Range, { range, laterLines }: Trace): Range {
  const whole = laterRange(alignment, window, laterLines.length);
  const top = window.start < range.start ? alignment[window.start] : null;
  const bottom = window.end > range.end ? alignment[window.end - 1] : null;
  return {
    start: top ?? whole.start,
    end: typeof bottom === "number" ? bottom + 1 : whole.end,
  };
}

/** What now stands in place of the quoted lines and their neighbours. Empty where that is the same. */
function correctedLines(trace: Trace): CodeLine[] {
  const { earlierLines, laterLines, range, fileLines } = trace;
  const start = Math.max(0, range.start - LINES_AROUND);
  const end = Math.min(earlierLines.length, range.end + LINES_AROUND);
  const alignment = align(earlierLines, laterLines);
  const now = laterWindow(alignment, { start, end }, trace);
  const shown = laterLines.slice(now.start, now.end);
  if (shown.join("\n") === earlierLines.slice(start, end).join("\n")) return [];

  const unchanged = new Set(
    alignment.filter((later, index) => later !== null && laterLines[later] === earlierLines[index]),
  );
  const lines = shown.map((text, step) => ({
    number: fileLines?.[now.start + step] ?? now.start + step + 1,
    text: shortened(text),
    marked: !unchanged.has(now.start + step),
  }));
  // Of a long rewrite, the part around the quoted line is shown.
  const quotedAt = (alignment[range.start] ?? laterRange(alignment, range, 0).start) - now.start;
  const first = Math.max(0, Math.min(quotedAt - MOST_LINES / 2, lines.length - MOST_LINES));
  return lines.slice(first, first + MOST_LINES);
}

export function fixesIn(
  review: Review,
  snapshots: ReadonlyMap<number, Snapshot | null>,
  blobs: Blobs,
): Map<string, Fix> {
  const fixes = new Map<string, Fix>();
  for (const point of [...review.findings, ...review.minorDefects]) {
    const round = roundOfFix(review, point);
    const later = round === null ? null : snapshots.get(round);
    const raised = codeAsRaised(review, point);
    if (round === null || !later || !raised.excerpt) continue;
    const earlier = [...snapshots]
      .filter(([number]) => number < round)
      .toReversed()
      .flatMap(([, snapshot]) => snapshot ?? []);
    const trace = traceAnchor(raised, { earlier, later, blobs });
    if (trace) fixes.set(point.id, { file: trace.file, lines: correctedLines(trace) });
  }
  return fixes;
}
