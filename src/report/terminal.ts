import type { ReviewResult } from "../api/result-schema.ts";
import { groupedByPlace } from "../ledger/describe.ts";
import { MARKER } from "../ledger/rules/questions.ts";
import { type Answer, openFindings, type Review, standingAnswers } from "../ledger/state.ts";
import { printableLine } from "../text/printable.ts";
import { costText, joined } from "./format.ts";
import { type Outcome, outcomeOf, roundOutcome } from "./outcome.ts";
import { gapsOf, UNCHECKED } from "./overview.ts";
import { type Passage, passage } from "./passage.ts";
import { standingDecisionsOf } from "./standing-decisions.ts";
import {
  closedLines,
  findingLines,
  minorDefectLines,
  minorDefectsToShow,
} from "./terminal/findings.ts";
import { paint, passageLines, type Screen, type Style, wrapped } from "./terminal/screen.ts";

const TONES: Record<Outcome["tone"], Style> = {
  good: "green",
  bad: "red",
  waiting: "yellow",
  neutral: "cyan",
};
function critiqueOf({ reviewer, model, effort, reading }: Answer): Passage {
  const label = [reviewer, model];
  if (effort) label.push(`${effort} effort`);
  if (reading.score !== null) label.push(`score ${reading.score}/10`);
  return { label: joined(label), texts: reading.critique ? [reading.critique] : [] };
}

function footerLines(screen: Screen, result: ReviewResult, review: Review): string[] {
  const total = costText({ seconds: result.total_duration_seconds, usage: result.total_usage });
  const own = costText({ seconds: result.duration_seconds, usage: result.usage });
  const lines = wrapped(screen, `This round: ${own}`, 0);
  if (review.rounds.length > 1) lines.push(...wrapped(screen, `All rounds: ${total}`, 0));
  if (result.report_path === null) lines.push(`No report was written: ${result.report_error}`);
  else lines.push(`Report: ${result.report_path}`);
  return lines.map((line) => paint(screen, printableLine(line), "dim"));
}

function headingLines(screen: Screen, result: ReviewResult, review: Review): string[] {
  const { tone, title, detail } = review.closed ? outcomeOf(review) : roundOutcome(review);
  const heading = joined([paint(screen, title, "bold", TONES[tone]), `round ${result.round}`]);
  return [heading, ...wrapped(screen, detail, 0)];
}

/** One round for a person. Paths and code are never wrapped, so that they can be copied. */
export function renderTerminal(result: ReviewResult, review: Review, screen: Screen): string {
  const round = review.rounds.at(-1);
  const answers = round ? standingAnswers(round) : [];
  const gaps = round ? gapsOf(round) : [];
  const risks = result.risks_identified.filter((risk) => !risk.startsWith(MARKER));
  const minor = minorDefectsToShow(review, result.next_action_kind === "done");
  const questions = (result.questions ?? []).flatMap(({ id, text }) =>
    passage(`${id} · a question for you`, text),
  );
  const shown = (passages: Passage[], style?: Style): string[][] =>
    passages.map((each) => passageLines(screen, each, style));

  const paragraphs = [
    headingLines(screen, result, review),
    ...shown(answers.map(critiqueOf)),
    closedLines(screen, review, result.round),
    ...groupedByPlace(openFindings(review)).map((finding) => findingLines(screen, review, finding)),
    ...minor.map((defect) => minorDefectLines(screen, defect)),
    ...shown(passage(UNCHECKED, result.unchecked), "yellow"),
    ...shown(passage("Suggestions", result.suggestions)),
    ...shown(passage("Risks", risks)),
    ...shown(standingDecisionsOf(review)),
    ...shown(passage("Feedback", result.reviewer_feedback)),
    ...shown(questions, "yellow"),
    ...shown(gaps, "yellow"),
    ...shown(passage("Warnings", result.warnings), "yellow"),
    footerLines(screen, result, review),
  ];
  const texts = paragraphs.filter((lines) => lines.length > 0).map((lines) => lines.join("\n"));
  return `${texts.join("\n\n")}\n`;
}
