// Findings and minor defects as lines for a terminal.

import { wordsOf } from "../../answer/schema.ts";
import { inParts } from "../../api/parts.ts";
import { placeOf } from "../../ledger/describe.ts";
import { deadlockedFindings, reasonForStep } from "../../ledger/next-step.ts";
import type { MinorDefect } from "../../ledger/outcome.ts";
import { newMinorDefects, openMinorDefects } from "../../ledger/remaining.ts";
import { type Finding, type Review } from "../../ledger/state.ts";
import { printable, printableLine } from "../../text/printable.ts";
import type { CodeLine, Evidence } from "../evidence.ts";
import { joined } from "../format.ts";
import { criticalFirst, QUOTE_NOT_FOUND, toldEntry } from "../ledger.ts";
import { type Passage } from "../passage.ts";
import { codeStoryOf, gutterOf, type Point, quotedCode, roundOfFix } from "../points.ts";
import { barred, paint, passageLines, type Screen } from "./screen.ts";

const textOf = (line: CodeLine): string =>
  printable(line.text).replaceAll("\t", "    ").replaceAll("\n", " ");

function codeLines(screen: Screen, finding: Finding): string[] {
  const code = quotedCode(finding);
  return code.map((line) => {
    const gutter = gutterOf(code, line) || "│ ";
    return `  ${paint(screen, gutter + textOf(line), line.marked ? "bold" : "dim")}`;
  });
}

/** The quoted lines that the fix replaced, and the lines that it brought. */
function fixLines(screen: Screen, review: Review, point: Point, evidence: Evidence): string[] {
  const [before, after] = codeStoryOf(review, point, evidence).listings;
  if (!before || !after) return [];
  const isGone = (line: CodeLine): boolean => !after.lines.some(({ text }) => text === line.text);
  const removed = before.lines.filter(isGone);
  const added = after.lines.filter(({ marked }) => marked);
  const row = (line: CodeLine, sign: string): string =>
    gutterOf(after.lines, { ...line, marked: true }, sign) + textOf(line);
  return [
    ...removed.map((line) => `  ${paint(screen, row(line, "-"), "red")}`),
    ...added.map((line) => `  ${paint(screen, row(line, "+"), "green")}`),
  ];
}

/** The latest word of each side. Where the user must rule, both are shown whatever their age. */
function positionsOn(review: Review, finding: Finding): Passage[] {
  const round = review.rounds.at(-1)?.number ?? 0;
  const disputed =
    reasonForStep(review) === "limit" || deadlockedFindings(review).includes(finding);
  const later = finding.history.slice(1);
  const latest = later.filter((entry) => entry === later.findLast(({ by }) => by === entry.by));
  return latest
    .filter((entry) => disputed || entry.round >= round)
    .flatMap((entry) => toldEntry(review, finding, entry));
}

export function findingLines(screen: Screen, review: Review, finding: Finding): string[] {
  const { id, severity, reviewer, part, anchored, title, detail } = finding;
  const panel = review.rounds.at(-1)?.attempt.panel ?? [];
  const head = [
    paint(screen, `${id} ${severity}`, "bold", severity === "critical" ? "red" : "yellow"),
    paint(screen, printableLine(placeOf(finding)), "cyan"),
  ];
  if (panel.length > 1 || part !== null) head.push(printableLine(inParts(reviewer, [part])));
  if (anchored === false) head.push(paint(screen, QUOTE_NOT_FOUND, "yellow"));

  const lines = [joined(head), ...barred(screen, title, "bold")];
  if (detail) lines.push(...barred(screen, detail));
  lines.push(...codeLines(screen, finding));
  for (const position of positionsOn(review, finding)) {
    lines.push(...passageLines(screen, { ...position, label: `  ${position.label}` }, "cyan"));
  }
  return lines;
}

export function minorDefectLines(screen: Screen, defect: MinorDefect): string[] {
  const head = [
    paint(screen, `${defect.id} minor`, "bold"),
    paint(screen, printableLine(placeOf(defect)), "cyan"),
  ];
  if (defect.anchored === false) head.push(paint(screen, QUOTE_NOT_FOUND, "yellow"));
  return [joined(head), ...barred(screen, wordsOf(defect))];
}

/** Each is shown in the round that found it, and once more if it is still there at the end. */
export function minorDefectsToShow(review: Review, isDone: boolean): MinorDefect[] {
  const round = review.rounds.at(-1);
  return isDone || !round ? openMinorDefects(review) : newMinorDefects(review, round);
}

function closedLately(review: Review): Point[] {
  const round = review.rounds.at(-1)?.number ?? 0;
  const findings = review.findings.filter(
    ({ status, history }) => status !== "open" && (history.at(-1)?.round ?? 0) >= round,
  );
  const minorDefects = review.minorDefects.filter((defect) => roundOfFix(review, defect) === round);
  return [...criticalFirst(findings), ...minorDefects];
}

/** Those that the latest round, or the user since, has closed. */
export function closedLines(screen: Screen, review: Review, evidence: Evidence): string[] {
  return closedLately(review).flatMap((point) => [
    paint(screen, `${point.id} ${point.status}`, point.status === "waived" ? "cyan" : "green"),
    ...barred(screen, point.title, "dim"),
    ...fixLines(screen, review, point, evidence),
  ]);
}
