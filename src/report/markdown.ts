import { placeOf } from "../ledger/describe.ts";
import type { MinorDefect } from "../ledger/outcome.ts";
import { type Finding, openQuestions, type Question, type Review } from "../ledger/state.ts";
import { type Chapter, chaptersOf } from "./conversation.ts";
import { joined } from "./format.ts";
import {
  quotedCode,
  gutterOf,
  historyOf,
  orderedFindings,
  type Point,
  QUOTE_NOT_FOUND,
  tally,
  toldDecision,
} from "./ledger.ts";
import { block, codeSpan, fenced, inline, quoted } from "./markdown-text.ts";
import { CAVEAT, outcomeOf, summaryTitle } from "./outcome.ts";
import { cautionsOf, factsOf } from "./overview.ts";
import type { Passage, ReportPaths } from "./passage.ts";
import type { Message } from "./turn.ts";

const section = (title: string, blocks: readonly string[]): string[] =>
  blocks.length > 0 ? [`## ${title}`, ...blocks] : [];

const words = (text: string): string[] => (text.trim() ? [quoted(block(text))] : []);

function passageBlocks({ label, texts, code }: Passage): string[] {
  return [
    `**${inline(label)}**`,
    ...(code ? [quoted(fenced(texts.join("\n")))] : texts.flatMap(words)),
  ];
}

function outcomeBlocks(review: Review): string[] {
  const { title, detail } = outcomeOf(review);
  const facts = factsOf(review).map(({ name, value }) => `- ${name}: ${inline(value)}`);
  return [
    `**${title}.** ${detail}`,
    facts.join("\n"),
    ...cautionsOf(review).flatMap(passageBlocks),
    CAVEAT,
  ];
}

function questionBlocks({ id, text, reviewer, round, decision }: Question): string[] {
  return [
    `### ${id} · asked by ${inline(reviewer)} in round ${round}`,
    ...words(text),
    ...(decision ? passageBlocks(toldDecision(decision)) : []),
  ];
}

function codeBlocks(point: Point): string[] {
  const code = quotedCode(point);
  const lines = code.map((line) => gutterOf(code, line) + line.text);
  return lines.length > 0 ? [quoted(fenced(lines.join("\n")))] : [];
}

function findingBlocks(review: Review, finding: Finding): string[] {
  const { id, status, severity, reviewer, anchored, title, detail, history } = finding;
  const place = placeOf(finding);
  return [
    `### ${joined([id, status, severity, place && codeSpan(place), anchored === false && QUOTE_NOT_FOUND])}`,
    `**${inline(`Round ${history[0]?.round}: ${reviewer} raised it`)}**`,
    ...words([title, detail].filter(Boolean).join("\n\n")),
    ...codeBlocks(finding),
    ...historyOf(review, finding).flatMap(passageBlocks),
  ];
}

function minorDefectBlocks(defect: MinorDefect): string[] {
  const { id, status, anchored, title, detail } = defect;
  const place = placeOf(defect);
  return [
    `### ${joined([id, status, place && codeSpan(place), anchored === false && QUOTE_NOT_FOUND])}`,
    ...words([title, detail].filter(Boolean).join("\n\n")),
    ...codeBlocks(defect),
  ];
}

function messageBlocks({ speaker, verdict, meta, passages }: Message): string[] {
  return [
    `### ${joined([inline(speaker), verdict])}`,
    ...(meta ? [inline(meta)] : []),
    ...passages.flatMap(passageBlocks),
  ];
}

const chapterBlocks = ({ title, meta, messages }: Chapter): string[] =>
  section(title, [...(meta ? [inline(meta)] : []), ...messages.flatMap(messageBlocks)]);

export function renderMarkdown(review: Review, paths: ReportPaths): string {
  const findings = orderedFindings(review).flatMap((finding) => findingBlocks(review, finding));
  const blocks = [
    `# Clonst review ${inline(review.reportId)}`,
    ...section(summaryTitle(review), review.summary ? [block(review.summary)] : []),
    ...section("Outcome", outcomeBlocks(review)),
    ...section("Open questions", openQuestions(review).flatMap(questionBlocks)),
    ...section("Findings", [findings.length > 0 ? `${tally(review)}.` : "None.", ...findings]),
    ...section("Minor defects", review.minorDefects.flatMap(minorDefectBlocks)),
    ...section(
      "Answered questions",
      review.questions.filter(({ decision }) => decision).flatMap(questionBlocks),
    ),
    ...chaptersOf(review).flatMap(chapterBlocks),
    ...section("Records", [
      `- Journal: ${codeSpan(paths.journal)}\n- Raw output: ${codeSpan(paths.raw)}`,
    ]),
  ];
  return `${blocks.join("\n\n")}\n`;
}
