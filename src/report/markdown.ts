import { openQuestions, type Review } from "../ledger/state.ts";
import { choicesOf } from "./choices.ts";
import { type Evidence, NO_EVIDENCE } from "./evidence.ts";
import { joined } from "./format.ts";
import { isLong, orderedFindings, tally } from "./ledger.ts";
import { block, codeSpan, fenced, inline } from "./markdown-text.ts";
import { linkTo, passageBlocks, section } from "./markdown/blocks.ts";
import { changeBlocks, reviewedFileBlocks } from "./markdown/files.ts";
import { headingOf, pointBlocks, questionBlocks } from "./markdown/points.ts";
import { CAVEAT, headlineOf, outcomeOf, summaryTitle } from "./outcome.ts";
import { cautionsOf, factsOf, LEFT_OUT } from "./overview.ts";
import { passage, type ReportPaths } from "./passage.ts";
import { leftOutFiles, withNote } from "./reviewed.ts";
import { type Chapter, chaptersOf } from "./rounds/chapters.ts";
import type { Message } from "./rounds/turn.ts";

function outcomeBlocks(review: Review): string[] {
  const outcome = outcomeOf(review);
  return [`**${headlineOf(outcome)}.** ${outcome.detail}`];
}

/** A label that names a reviewer oddly is set as code, where no link can stand. */
function withFindingLinks({ findings }: Review, label: string): string {
  if (inline(label) !== label) return inline(label);
  return label.replaceAll(/\bF\d+\b/g, (id) => {
    const finding = findings.find((each) => each.id === id);
    return finding ? linkTo(headingOf(finding), id) : id;
  });
}

function choiceBlocks(review: Review): string[] {
  const { title, entries } = choicesOf(review);
  const blocks = entries.flatMap(({ label, command }) => [
    `${withFindingLinks(review, label)}:`,
    fenced(command, "sh"),
  ]);
  return section(title, blocks);
}

function overviewBlocks(review: Review): string[] {
  const facts = factsOf(review).map(({ name, value }) => `- ${name}: ${inline(value)}`);
  const leftOut = passage(LEFT_OUT, leftOutFiles(review).map(withNote), { code: true });
  return [facts.join("\n"), ...[...cautionsOf(review), ...leftOut].flatMap(passageBlocks), CAVEAT];
}

function indexBlocks(review: Review, chapters: readonly Chapter[]): string[] {
  if (!isLong(review)) return [];
  const points = [...orderedFindings(review), ...review.minorDefects].map((point) => {
    const severity = "severity" in point ? point.severity : "minor";
    const link = linkTo(headingOf(point), point.id);
    return `- ${joined([link, point.status, severity, inline(point.title)])}`;
  });
  const rounds = chapters.map(({ title }) => linkTo(title, title));
  return [[...points, `- ${joined(rounds)}`].join("\n")];
}

function messageBlocks({ speaker, verdict, meta, passages }: Message): string[] {
  return [
    `### ${joined([inline(speaker), verdict])}`,
    ...(meta ? [inline(meta)] : []),
    ...passages.flatMap(passageBlocks),
  ];
}

function chapterBlocks({ title, round, meta, messages }: Chapter, { changes }: Evidence): string[] {
  return section(title, [
    ...(meta ? [inline(meta)] : []),
    ...changeBlocks(round === null ? [] : changes.get(round)),
    ...messages.flatMap(messageBlocks),
  ]);
}

export function renderMarkdown(
  review: Review,
  paths: ReportPaths,
  evidence: Evidence = NO_EVIDENCE,
): string {
  const chapters = chaptersOf(review, "record");
  const findings = orderedFindings(review).flatMap((each) => pointBlocks(review, each, evidence));
  const minorDefects = review.minorDefects.flatMap((each) => pointBlocks(review, each, evidence));
  const answered = review.questions.filter(({ decision }) => decision);
  const blocks = [
    `# Clonst review ${inline(review.reportId)}`,
    ...section(summaryTitle(review), review.summary ? [block(review.summary)] : []),
    ...section("Outcome", outcomeBlocks(review)),
    ...section("Open questions", openQuestions(review).flatMap(questionBlocks)),
    ...choiceBlocks(review),
    ...section("Overview", overviewBlocks(review)),
    ...section("Index", indexBlocks(review, chapters)),
    ...section("Findings", [findings.length > 0 ? `${tally(review)}.` : "None.", ...findings]),
    ...section("Minor defects", minorDefects),
    ...section("Answered questions", answered.flatMap(questionBlocks)),
    ...section("Files reviewed", reviewedFileBlocks(review, evidence)),
    ...chapters.flatMap((chapter) => chapterBlocks(chapter, evidence)),
    ...section("Records", [
      `- Review: ${codeSpan(review.threadId)}\n- Journal: ${codeSpan(paths.journal)}\n- Raw output: ${codeSpan(paths.raw)}`,
    ]),
  ];
  return `${blocks.join("\n\n")}\n`;
}
