// The code of a finding or a minor defect, as every report shows it: before and after its fix.

import type { Demand } from "../answer/schema.ts";
import { placeOf } from "../ledger/describe.ts";
import type { MinorDefect } from "../ledger/outcome.ts";
import type { Finding, Review, Round } from "../ledger/state.ts";
import type { CodeLine, Evidence } from "./evidence.ts";

/** A finding or a minor defect. */
export type Point = Finding | MinorDefect;

type Quoting = Pick<Demand, "anchored" | "excerpt" | "file" | "line" | "quote">;

export const isFinding = (point: Point): point is Finding => "history" in point;

/** An open finding follows its code, so the code that it was raised on is only in the answer. */
export function codeAsRaised({ rounds }: Review, point: Point): Quoting {
  const demands = rounds
    .flatMap(({ answers }) => answers)
    .flatMap(({ reading, demandIds }) =>
      reading.required_changes.filter((_, index) => demandIds[index] === point.id),
    );
  return demands.find(({ excerpt }) => excerpt !== null) ?? point;
}

function callsFixed({ notes, answers }: Round, id: string): boolean {
  const responses = notes.flatMap((each) => each.responses);
  const rulings = answers.flatMap(({ reading }) => reading.rulings);
  return (
    responses.some((each) => each.id === id && each.action === "fixed") ||
    rulings.some((each) => each.id === id && each.ruling === "resolved")
  );
}

/** The round whose subject holds the fix. Null where there is none. */
export function roundOfFix({ rounds }: Review, { id, status }: Point): number | null {
  if (status !== "resolved" && status !== "fixed") return null;
  const round = rounds.findLast((each) => callsFixed(each, id));
  return round?.number ?? null;
}

/** The quoted lines with those around them, or the bare quote where it was not found. */
export function quotedCode({ excerpt, line, quote }: Quoting): CodeLine[] {
  if (!excerpt) {
    return quote ? quote.split(/\r?\n/).map((text) => ({ number: null, text, marked: false })) : [];
  }
  const first = line ?? excerpt.first_line;
  return excerpt.lines.map((text, index) => {
    const number = excerpt.first_line + index;
    return {
      number,
      text: text.replace(/\r$/, ""),
      marked: number >= first && number < first + excerpt.quoted_lines,
    };
  });
}

export interface Listing {
  kind: "quoted" | "before" | "after";
  /** Such as "Before". Empty for the code of an open point. */
  title: string;
  place: string;
  lines: CodeLine[];
}

export interface CodeStory {
  listings: Listing[];
  /** Where the listings do not show the fix: the round whose changes do. */
  fixedElsewhereIn: number | null;
}

function stillStand(before: readonly CodeLine[], after: readonly CodeLine[]): boolean {
  const unchanged = new Set(after.filter(({ marked }) => !marked).map(({ text }) => text));
  return before.filter(({ marked }) => marked).every(({ text }) => unchanged.has(text));
}

export function codeStoryOf(review: Review, point: Point, evidence: Evidence): CodeStory {
  const isFixed = point.status === "resolved" || point.status === "fixed";
  const source = isFixed ? codeAsRaised(review, point) : point;
  const shown = { place: placeOf(source), lines: quotedCode(source) };
  const listed = (kind: Listing["kind"], title: string): Listing[] =>
    shown.lines.length > 0 ? [{ kind, title, ...shown }] : [];
  if (!isFixed) return { listings: listed("quoted", ""), fixedElsewhereIn: null };

  const round = roundOfFix(review, point);
  const fix = evidence.fixes.get(point.id);
  if (fix && fix.lines.length > 0) {
    const line = (fix.lines.find(({ marked }) => marked) ?? fix.lines[0])?.number ?? null;
    const place = placeOf({ file: fix.file, line });
    const after: Listing = {
      kind: "after",
      title: `After, in round ${round}`,
      place,
      lines: fix.lines,
    };
    // A fix may only add lines, such as a guard. The quoted ones must not look removed then.
    const kind = stillStand(shown.lines, fix.lines) ? "quoted" : "before";
    return { listings: [...listed(kind, "Before"), after], fixedElsewhereIn: null };
  }
  const hasChanges = round !== null && (evidence.changes.get(round)?.length ?? 0) > 0;
  return {
    listings: fix ? listed("quoted", "Unchanged") : listed("before", "Before the fix"),
    fixedElsewhereIn: hasChanges ? round : null,
  };
}

/** Each line behind its number. The marked ones get `sign`. */
export function gutterOf(lines: readonly CodeLine[], line: CodeLine, sign = ">"): string {
  const width = String(lines.at(-1)?.number).length;
  if (line.number === null) return "";
  return `${line.marked ? sign : " "} ${String(line.number).padStart(width)} | `;
}
