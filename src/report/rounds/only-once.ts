// The page tells each thing once. A round links to what a finding's card or the verdict has said.

import { wordsOf } from "../../answer/schema.ts";
import { goalOf } from "../../ledger/describe.ts";
import type { Review } from "../../ledger/state.ts";
import { cautionsOf } from "../overview.ts";
import type { Passage } from "../passage.ts";
import { leftOutFiles, withNote } from "../reviewed.ts";
import type { Chapter } from "./chapters.ts";
import type { Message } from "./turn.ts";

function saidAboveTheRounds(review: Review): Set<string> {
  const { findings, minorDefects, questions } = review;
  const history = findings.flatMap((finding) => finding.history);
  return new Set([
    ...[...findings, ...minorDefects].map(wordsOf),
    ...history.flatMap(({ text, alternative = "" }) => [text, alternative]),
    ...questions.flatMap(({ text, decision }) => [text, decision?.answer ?? ""]),
    ...cautionsOf(review).flatMap(({ texts }) => texts),
    ...leftOutFiles(review).map(withNote),
  ]);
}

/** The first line of the context is the page's heading. */
function withoutGoal(text: string, goal: string | null): string {
  const [first = "", ...rest] = text.trim().split(/\r?\n/);
  return first === goal ? rest.join("\n").trim() : text;
}

export function toldOnce(review: Review, chapters: readonly Chapter[]): Chapter[] {
  const said = saidAboveTheRounds(review);
  const goal = goalOf(review);

  function newsIn(passage: Passage): Passage[] {
    if (passage.isEvent || passage.texts.length === 0) return [passage];
    const texts = passage.texts
      .map((text) => withoutGoal(text, goal))
      .filter((text) => text !== "" && !said.has(text));
    for (const text of texts) said.add(text);
    return texts.length > 0 || passage.about ? [{ ...passage, texts }] : [];
  }

  const hasNews = ({ role, passages }: Message): boolean =>
    role === "reviewer" || passages.length > 0;
  return chapters.map((chapter) => ({
    ...chapter,
    messages: chapter.messages
      .map((message) => ({ ...message, passages: message.passages.flatMap(newsIn) }))
      .filter(hasNews),
  }));
}
