import { inParts } from "../api/parts.ts";
import type { ReviewResult } from "../api/result-schema.ts";
import { MARKER } from "../ledger/rules/questions.ts";
import {
  type Answer,
  openFindings,
  openQuestions,
  type Question,
  type Review,
  standingAnswers,
} from "../ledger/state.ts";
import { counted } from "../text/counted.ts";
import { listSome } from "../text/list.ts";
import { printableLine } from "../text/printable.ts";
import { type Evidence, NO_EVIDENCE } from "./evidence.ts";
import { costText, joined } from "./format.ts";
import { criticalFirst, reasonAndOptions } from "./ledger.ts";
import { headlineOf, type Outcome, outcomeOf, roundOutcome } from "./outcome.ts";
import { gapsOf, UNCHECKED } from "./overview.ts";
import { type Passage, passage } from "./passage.ts";
import { inPlainWords } from "./plain-words.ts";
import { standingDecisionsOf } from "./standing-decisions.ts";
import {
  closedLines,
  findingLines,
  minorDefectLines,
  minorDefectsToShow,
} from "./terminal/findings.ts";
import { paint, passageLines, type Screen, type Style, wrapped } from "./terminal/screen.ts";

/** More would push the verdict and the findings off the screen. */
const MOST_FILES_LEFT_OUT = 12;

const TONES: Record<Outcome["tone"], Style> = {
  good: "green",
  bad: "red",
  waiting: "yellow",
  neutral: "cyan",
};

function critiqueOf({ reviewer, part, model, effort, reading }: Answer): Passage {
  const label = [inParts(reviewer, [part]), model];
  if (effort) label.push(`${effort} effort`);
  if (reading.score !== null) label.push(`score ${reading.score}/10`);
  return { label: joined(label), texts: reading.critique ? [reading.critique] : [] };
}

/** Of a review in parts, only the objections of this round. The report has every part's answer. */
function critiquesOf({ rounds }: Review): Passage[] {
  const round = rounds.at(-1);
  if (!round) return [];
  const answers = standingAnswers(round);
  if (!round.attempt.snapshot.parts) return answers.map(critiqueOf);
  const approving = answers.filter(({ approves }) => approves);
  const approvals = [...new Set(approving.map(({ reviewer }) => reviewer))].map((name) => {
    const parts = approving.filter(({ reviewer }) => reviewer === name).map(({ part }) => part);
    return { label: `Approved by ${inParts(name, parts)}`, texts: [] };
  });
  const objecting = answers.filter((answer) => !answer.approves && round.answers.includes(answer));
  return [...objecting.map(critiqueOf), ...approvals];
}

function questionLines(screen: Screen, question: Question): string[] {
  const asked = { label: `${question.id} · a question for you`, texts: [question.asked.question] };
  const details = reasonAndOptions(question).map((each) => ({ ...each, label: `  ${each.label}` }));
  return [
    ...passageLines(screen, asked, "yellow"),
    ...details.flatMap((each) => passageLines(screen, each)),
  ];
}

function reviewedLines(screen: Screen, { rounds, turns }: Review, { files }: Evidence): string[] {
  const lookUps = turns
    .filter(({ round }) => round === rounds.at(-1)?.number)
    .flatMap(({ lookedUp }) => lookedUp?.summaries ?? []);
  const names = listSome(files?.map(({ path }) => path) ?? []);
  const extra = lookUps.length > 0 ? counted(lookUps.length, "look-up") : null;
  if (!names && !extra) return [];
  return [paint(screen, printableLine(`Reviewed: ${joined([names, extra])}`), "dim")];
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
  const outcome = review.closed ? outcomeOf(review) : roundOutcome(review);
  const headline = paint(screen, headlineOf(outcome), "bold", TONES[outcome.tone]);
  return [joined([headline, `round ${result.round}`]), ...wrapped(screen, outcome.detail, 0)];
}

/** One round for a person. Paths and code are never wrapped, so that they can be copied. */
export function renderTerminal(
  result: ReviewResult,
  review: Review,
  screen: Screen,
  evidence: Evidence = NO_EVIDENCE,
): string {
  const round = review.rounds.at(-1);
  const gaps = round ? gapsOf(round, { mostFiles: MOST_FILES_LEFT_OUT }) : [];
  const risks = result.risks_identified.filter((risk) => !risk.startsWith(MARKER));
  const minor = minorDefectsToShow(review, result.next_action_kind === "done");
  const shown = (passages: Passage[], style?: Style): string[][] =>
    passages.map((each) => passageLines(screen, each, style));

  const paragraphs = [
    headingLines(screen, result, review),
    ...openQuestions(review).map((question) => questionLines(screen, question)),
    ...shown(critiquesOf(review)),
    closedLines(screen, review, evidence),
    ...criticalFirst(openFindings(review)).map((finding) => findingLines(screen, review, finding)),
    ...minor.map((defect) => minorDefectLines(screen, defect)),
    ...shown(passage(UNCHECKED, result.unchecked), "yellow"),
    ...shown(passage("Suggestions", result.suggestions)),
    ...shown(passage("Risks", risks)),
    ...shown(standingDecisionsOf(review)),
    ...shown(passage("Feedback", result.reviewer_feedback)),
    ...shown(gaps, "yellow"),
    ...shown(passage("Warnings", result.warnings?.map(inPlainWords)), "yellow"),
    [...reviewedLines(screen, review, evidence), ...footerLines(screen, result, review)],
  ];
  const texts = paragraphs.filter((lines) => lines.length > 0).map((lines) => lines.join("\n"));
  return `${texts.join("\n\n")}\n`;
}
