// The files of a review, and what each round changed in them, as Markdown.

import type { Review } from "../../ledger/state.ts";
import type { Evidence, FileChange } from "../evidence.ts";
import { joined } from "../format.ts";
import { codeSpan, fenced, quoted } from "../markdown-text.ts";
import { reviewedFilesOf, withNote } from "../reviewed.ts";
import { labelBlock } from "./blocks.ts";

export function reviewedFileBlocks(review: Review, evidence: Evidence): string[] {
  return reviewedFilesOf(review, evidence).flatMap(({ title, files }) => {
    const list = quoted(fenced(files.map(withNote).join("\n")));
    return title ? [labelBlock(title), list] : [list];
  });
}

function shownChangeBlocks(change: FileChange): string[] {
  const { hunks, lines, shortfall } = change;
  return [
    joined([codeSpan(withNote(change)), lines && `+${lines.added} −${lines.removed}`]),
    quoted(fenced(hunks, "diff")),
    ...(shortfall ? [shortfall] : []),
  ];
}

export function changeBlocks(changes: readonly FileChange[] = []): string[] {
  if (changes.length === 0) return [];
  const shown = changes.filter(({ hunks }) => hunks !== "");
  const named = changes.filter(({ hunks }) => hunks === "").map(withNote);
  const blocks = ["### Changed since the round before", ...shown.flatMap(shownChangeBlocks)];
  if (named.length === 0) return blocks;
  return [...blocks, labelBlock("With no difference shown"), quoted(fenced(named.join("\n")))];
}
