// The rounds on the page: what changed in each, and what was said.

import type { Review } from "../../ledger/state.ts";
import type { Evidence } from "../evidence.ts";
import { isLong } from "../ledger.ts";
import type { Chapter } from "../rounds/chapters.ts";
import type { Message } from "../rounds/turn.ts";
import { changesPart } from "./code.ts";
import { badge, type Cards, cardsOf, fold, passagePart } from "./parts.ts";
import { type Html, markup } from "./text.ts";

export const chapterId = ({ round }: Chapter): string => `round-${round ?? "next"}`;

function messagePart({ role, speaker, verdict, meta, passages }: Message, cards: Cards): Html {
  const stamp = verdict === "APPROVED" ? badge("good", "approved") : badge("bad", "changes needed");
  return markup`<article class="card message ${role}">
<header><h4>${speaker}</h4><span class="meta">${meta}</span><span class="badges">${verdict && stamp}</span></header>
${passages.map((each) => passagePart(each, cards))}
</article>`;
}

function roundChanges({ rounds }: Review, round: number | null, evidence: Evidence): Html | false {
  const changes = round === null ? undefined : evidence.changes.get(round);
  if (round === null || !changes) return false;
  return changesPart(round, changes, round === rounds[0]?.number);
}

export function chapterParts(review: Review, chapters: Chapter[], evidence: Evidence): Html[] {
  const cards = cardsOf(review);
  const latest = review.rounds.at(-1)?.number;
  return chapters.map((chapter) => {
    const { title, round, meta, messages } = chapter;
    const summary = markup`<h3>${title}</h3> <span class="meta">${meta}</span>`;
    const isOpen = !isLong(review) || round === null || round === latest;
    const body = markup`<div id="${chapterId(chapter)}">${roundChanges(review, round, evidence)}
${messages.map((message) => messagePart(message, cards))}</div>`;
    return fold({ kind: "round", summary, isOpen }, body);
  });
}
