// The work under review, whole or as a difference, with the files that are left out of it.

import { listSome } from "../text/list.ts";
import { type Block, section, withData, withStoredData } from "./blocks.ts";
import type { PromptInput } from "./input.ts";
import { recallOmitted } from "./recall.ts";

const LISTED_CHANGES = 100;

function textBlocks({ session, subject }: PromptInput): Block[] {
  if (subject.sent === "whole") {
    const intro = section(session.seen ? "whole_again" : "whole");
    return withStoredData(intro, "SUBJECT", subject.text);
  }
  const since = session.seen?.round ?? 0;
  const read = session.hasAnswered ? "answered" : "began to review";
  if (subject.text === "") return [section("unchanged", { since, read })];
  return withStoredData(section("difference", { since, read }), "SUBJECT", subject.text);
}

function omittedBlocks({ attempt, session }: PromptInput): Block[] {
  const omitted = recallOmitted(attempt.snapshot.omitted);
  const known = recallOmitted(session.seen?.snapshot.omitted ?? []);
  return omitted === known ? [] : withData(section("omitted"), "OMITTED", omitted);
}

function changeBlocks({ changes }: PromptInput): Block[] {
  if (changes === null) return [];
  const { since, text } = changes;
  if (text === "") return [section("no_changes", { since })];
  return withStoredData(section("changes", { since }), "CHANGES", text);
}

function partBlocks({ conversation, session, otherParts }: PromptInput): Block[] {
  if (otherParts === null || (session.seen && !otherParts.isListNew)) return [];
  const values = { part: conversation.part ?? 1 };
  return withData(section("parts", values), "FILES", otherParts.list);
}

function changedElsewhereBlocks({ otherParts }: PromptInput): Block[] {
  const paths = (otherParts?.changed ?? []).map((path) => JSON.stringify(path));
  return withData(section("changed_elsewhere"), "ELSEWHERE", listSome(paths, LISTED_CHANGES));
}

export const subjectBlocks = (input: PromptInput): Block[] => [
  ...partBlocks(input),
  ...textBlocks(input),
  ...omittedBlocks(input),
  ...changeBlocks(input),
  ...changedElsewhereBlocks(input),
];
