// Findings, minor defects and questions as Markdown.

import { inParts } from "../../api/parts.ts";
import { placeOf } from "../../ledger/describe.ts";
import type { Question, Review } from "../../ledger/state.ts";
import type { Evidence } from "../evidence.ts";
import { joined } from "../format.ts";
import { historyOf, QUOTE_NOT_FOUND, reasonAndOptions, toldDecision } from "../ledger.ts";
import { codeSpan, fenced, inline, quoted } from "../markdown-text.ts";
import { codeStoryOf, gutterOf, isFinding, type Listing, type Point } from "../points.ts";
import { labelBlock, linkTo, passageBlocks, words } from "./blocks.ts";

export function headingOf(point: Point): string {
  const place = placeOf(point);
  const notes: string[] = [point.id, point.status];
  if (isFinding(point)) notes.push(point.severity);
  if (place) notes.push(codeSpan(place));
  if (point.anchored === false) notes.push(QUOTE_NOT_FOUND);
  return joined(notes);
}

function listingBlocks({ kind, title, place, lines }: Listing): string[] {
  const sign = kind === "after" ? "+" : ">";
  const code = quoted(
    fenced(lines.map((line) => gutterOf(lines, line, sign) + line.text).join("\n")),
  );
  if (!title) return [code];
  return [
    kind === "after" ? joined([labelBlock(title), codeSpan(place)]) : labelBlock(title),
    code,
  ];
}

function codeBlocks(review: Review, point: Point, evidence: Evidence): string[] {
  const { listings, fixedElsewhereIn } = codeStoryOf(review, point, evidence);
  const blocks = listings.flatMap(listingBlocks);
  if (fixedElsewhereIn === null) return blocks;
  const link = linkTo(`Round ${fixedElsewhereIn}`, `the changes of round ${fixedElsewhereIn}`);
  return [...blocks, `For the fix, see ${link}.`];
}

export function pointBlocks(review: Review, point: Point, evidence: Evidence): string[] {
  const round = isFinding(point) ? point.history[0]?.round : point.round;
  const history = isFinding(point) ? historyOf(review, point) : [];
  return [
    `### ${headingOf(point)}`,
    labelBlock(`Round ${round}: ${inParts(point.reviewer, [point.part])} raised it`),
    ...words([point.title, point.detail].filter(Boolean).join("\n\n")),
    ...codeBlocks(review, point, evidence),
    ...history.flatMap(passageBlocks),
  ];
}

export function questionBlocks(question: Question): string[] {
  const { id, asked, reviewer, round, decision } = question;
  return [
    `### ${id} · asked by ${inline(reviewer)} in round ${round}`,
    ...words(asked.question),
    ...reasonAndOptions(question).flatMap(passageBlocks),
    ...(decision ? passageBlocks(toldDecision(decision)) : []),
  ];
}
