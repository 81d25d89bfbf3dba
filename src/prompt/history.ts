// What the review has come to so far: its findings, its minor defects, its doubts and the author's words.

import { earlierUnchecked } from "../ledger/remaining.ts";
import { findingsToRuleOn, isInOwnPart, isJudgeOf } from "../ledger/rules/assign-findings.ts";
import { minorDefectsKnownTo } from "../ledger/rules/minor-defects.ts";
import { type Block, section, withData } from "./blocks.ts";
import type { PromptInput } from "./input.ts";
import { recallClosed, recallMinor, recallNotes, recallOpen, recallUnchecked } from "./recall.ts";

const RECALLED_NOTES = 8;

export function openFindingBlocks(input: PromptInput): Block[] {
  const open = findingsToRuleOn(input);
  if (open.length === 0) return [];
  return [
    ...withData(section("open_findings"), "FINDINGS", recallOpen(input, open)),
    section("rule", { ids: open.map(({ id }) => id).join(", ") }),
  ];
}

function closedFindingBlocks(input: PromptInput): Block[] {
  const closed = input.review.findings
    .filter(({ status }) => status === "resolved" || status === "withdrawn")
    .filter((finding) => isJudgeOf(input, finding) && isInOwnPart(input, finding));
  return withData(section("closed_findings"), "CLOSED", recallClosed(closed));
}

function noteBlocks({ review, attempt, session }: PromptInput): Block[] {
  const attempts = [...review.rounds.map((round) => round.attempt), attempt];
  const notes = review.notes.slice(0, attempt.noteCount).map((note, index) => {
    const firstToCarryIt = attempts.find(({ noteCount }) => index < noteCount) ?? attempt;
    return { ...note, round: firstToCarryIt.round };
  });
  const untold = notes.slice(session.seen?.noteCount ?? 0).slice(-RECALLED_NOTES);
  return withData(section("notes"), "AUTHOR", recallNotes(untold));
}

export function historyBlocks(input: PromptInput): Block[] {
  return [
    ...(input.session.seen ? [] : closedFindingBlocks(input)),
    ...noteBlocks(input),
    ...withData(section("minor_defects"), "MINOR", recallMinor(minorDefectsKnownTo(input))),
    ...withData(section("unchecked"), "UNCHECKED", recallUnchecked(earlierUnchecked(input))),
    ...openFindingBlocks(input),
  ];
}
