import wrapAnsi from "wrap-ansi";
import { wordsOf } from "../answer/schema.ts";
import type { ReviewResult } from "../api/result-schema.ts";
import { groupedByPlace, placeOf } from "../ledger/describe.ts";
import { deadlockedFindings, reasonForStep } from "../ledger/next-step.ts";
import type { MinorDefect } from "../ledger/outcome.ts";
import { newMinorDefects, openMinorDefects } from "../ledger/remaining.ts";
import { MARKER } from "../ledger/rules/questions.ts";
import {
  type Answer,
  type Finding,
  openFindings,
  type Review,
  standingAnswers,
} from "../ledger/state.ts";
import { printable, printableLine } from "../text/printable.ts";
import { costText, joined } from "./format.ts";
import { codeOf, gutterOf, QUOTE_NOT_FOUND, toldEntry } from "./ledger.ts";
import { type Outcome, outcomeOf, roundOutcome } from "./outcome.ts";
import { gapsOf, UNCHECKED } from "./overview.ts";
import { type Passage, passage } from "./passage.ts";

interface Screen {
  color: boolean;
  /** Null for a pipe, where nothing is wrapped. */
  width: number | null;
}

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };
type Style = keyof typeof STYLES;

const TONES: Record<Outcome["tone"], Style> = {
  good: "green",
  bad: "red",
  waiting: "yellow",
  neutral: "cyan",
};
const WIDEST = 100;
const NARROWEST = 20;

const paint = ({ color }: Screen, text: string, ...styles: Style[]): string =>
  color && text && styles.length > 0
    ? `\u001B[${styles.map((style) => STYLES[style]).join(";")}m${text}\u001B[0m`
    : text;

function wrapped({ width }: Screen, text: string, indent: number): string[] {
  const lines = printable(text).split("\n");
  if (width === null) return lines;
  const columns = Math.max(NARROWEST, Math.min(width, WIDEST)) - indent;
  return lines.flatMap((line) => {
    const lead = /^ {0,8}/.exec(line)?.[0] ?? "";
    const parts = wrapAnsi(
      line.slice(lead.length).replaceAll("\t", "    "),
      columns - lead.length,
      { hard: true },
    );
    return parts.split("\n").map((part) => lead + part);
  });
}

/** Foreign text stands behind a bar, so none of its lines passes for ours, or for a command to a CI runner. */
const barred = (screen: Screen, text: string, ...styles: Style[]): string[] =>
  wrapped(screen, text, 4).map((line) =>
    `  ${paint(screen, "│", "dim")} ${paint(screen, line, ...styles)}`.trimEnd(),
  );

function passageLines(screen: Screen, { label, texts }: Passage, style: Style = "bold"): string[] {
  const marked = texts.length > 1 ? texts.map((text) => `• ${text}`) : texts;
  return [
    paint(screen, printableLine(label), style),
    ...marked.flatMap((text) => barred(screen, text)),
  ];
}

function codeLines(screen: Screen, finding: Finding): string[] {
  const code = codeOf(finding);
  return code.map((line) => {
    const text =
      (gutterOf(code, line) || "│ ") +
      printable(line.text).replaceAll("\t", "    ").replaceAll("\n", " ");
    return `  ${line.quoted ? paint(screen, text, "bold") : paint(screen, text, "dim")}`;
  });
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

function findingLines(screen: Screen, review: Review, finding: Finding): string[] {
  const { id, severity, reviewer, anchored, title, detail } = finding;
  const round = review.rounds.at(-1);
  const head = [
    paint(screen, `${id} ${severity}`, "bold", severity === "critical" ? "red" : "yellow"),
    paint(screen, printableLine(placeOf(finding)), "cyan"),
    (round?.attempt.panel.length ?? 0) > 1 && printableLine(reviewer),
    anchored === false && paint(screen, QUOTE_NOT_FOUND, "yellow"),
  ];
  return [
    joined(head),
    ...barred(screen, title, "bold"),
    ...(detail ? barred(screen, detail) : []),
    ...codeLines(screen, finding),
    ...positionsOn(review, finding).flatMap((position) =>
      passageLines(screen, { ...position, label: `  ${position.label}` }, "cyan"),
    ),
  ];
}

function minorDefectLines(screen: Screen, defect: MinorDefect): string[] {
  const head = [
    paint(screen, `${defect.id} minor`, "bold"),
    paint(screen, printableLine(placeOf(defect)), "cyan"),
    defect.anchored === false && paint(screen, QUOTE_NOT_FOUND, "yellow"),
  ];
  return [joined(head), ...barred(screen, wordsOf(defect))];
}

/** Each is shown in the round that found it, and once more if it is still there at the end. */
function minorDefectsToShow(review: Review, isDone: boolean): MinorDefect[] {
  const round = review.rounds.at(-1);
  return isDone || !round ? openMinorDefects(review) : newMinorDefects(review, round);
}

function closedLines(screen: Screen, { findings }: Review, round: number): string[] {
  return findings
    .filter(({ status, history }) => status !== "open" && (history.at(-1)?.round ?? 0) >= round)
    .flatMap(({ id, status, title }) => [
      paint(screen, `${id} ${status}`, status === "waived" ? "cyan" : "green"),
      ...barred(screen, title, "dim"),
    ]);
}

function critiqueOf({ reviewer, model, effort, reading }: Answer): Passage[] {
  const label = joined([
    reviewer,
    model,
    effort && `${effort} effort`,
    reading.score !== null && `score ${reading.score}/10`,
  ]);
  return [{ label, texts: reading.critique ? [reading.critique] : [] }];
}

function footerLines(screen: Screen, result: ReviewResult, review: Review): string[] {
  const total = costText({ seconds: result.total_duration_seconds, usage: result.total_usage });
  const own = costText({ seconds: result.duration_seconds, usage: result.usage });
  return [
    ...wrapped(screen, `This round: ${own}`, 0),
    ...(review.rounds.length > 1 ? wrapped(screen, `All rounds: ${total}`, 0) : []),
    result.report_path === null
      ? `No report was written: ${result.report_error}`
      : `Report: ${result.report_path}`,
  ].map((line) => paint(screen, printableLine(line), "dim"));
}

/** One round for a person. Paths and code are never wrapped, so that they can be copied. */
export function renderTerminal(result: ReviewResult, review: Review, screen: Screen): string {
  const { tone, title, detail } = review.closed ? outcomeOf(review) : roundOutcome(review);
  const round = review.rounds.at(-1);
  const risks = result.risks_identified.filter((risk) => !risk.startsWith(MARKER));
  const shown = (passages: Passage[], style?: Style): string[][] =>
    passages.map((each) => passageLines(screen, each, style));
  const minor = minorDefectsToShow(review, result.next_action_kind === "done");
  const paragraphs = [
    [
      joined([paint(screen, title, "bold", TONES[tone]), `round ${result.round}`]),
      ...wrapped(screen, detail, 0),
    ],
    ...shown((round ? standingAnswers(round) : []).flatMap(critiqueOf)),
    closedLines(screen, review, result.round),
    ...groupedByPlace(openFindings(review)).map((finding) => findingLines(screen, review, finding)),
    ...minor.map((defect) => minorDefectLines(screen, defect)),
    ...shown(passage(UNCHECKED, result.unchecked), "yellow"),
    ...shown([...passage("Suggestions", result.suggestions), ...passage("Risks", risks)]),
    ...shown(passage("Feedback", result.reviewer_feedback)),
    ...shown(
      (result.questions ?? []).flatMap(({ id, text }) =>
        passage(`${id} · a question for you`, text),
      ),
      "yellow",
    ),
    ...shown([...(round ? gapsOf(round) : []), ...passage("Warnings", result.warnings)], "yellow"),
    footerLines(screen, result, review),
  ];
  const texts = paragraphs.filter((lines) => lines.length > 0).map((lines) => lines.join("\n"));
  return `${texts.join("\n\n")}\n`;
}
