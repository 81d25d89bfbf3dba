// Format 1, frozen: which of an answer's questions were new.

import type { AskedQuestion, Reading } from "../../answer/schema.ts";
import type { Review } from "../state.ts";
import type { Voice } from "./findings.ts";
import { plainForm } from "./matching.ts";

const MARKED = /^\s*(\*\*|__|\*)?user[ _]decision(?:\1\s?[:：]|\s?[:：]\1?)\s*/i;

function fullText({ question, why_now, options }: AskedQuestion): string {
  const choices = options.map(({ label, effect }) => `- ${label}${effect && `: ${effect}`}`);
  return [question, why_now, ...choices].filter(Boolean).join("\n");
}

export function askedIn(reading: Reading): AskedQuestion[] {
  const listed = new Set(reading.questions.map(({ question }) => plainForm(question)));
  const byText = new Map<string, AskedQuestion>();
  const add = (asked: AskedQuestion): void => void byText.set(plainForm(fullText(asked)), asked);
  for (const risk of reading.risks_identified.filter((each) => MARKED.test(each))) {
    const question = risk.replace(MARKED, "");
    if (!question.trim() || listed.has(plainForm(question))) continue;
    add({ question, why_now: "", options: [] });
  }
  reading.questions.forEach(add);
  return [...byText.values()];
}

function wasAsked(asked: AskedQuestion, earlier: AskedQuestion, ambiguous: boolean): boolean {
  const labelsOf = ({ options }: AskedQuestion): string =>
    options
      .map(({ label }) => plainForm(label))
      .toSorted()
      .join("\n");
  const sameLabels = labelsOf(asked) === labelsOf(earlier);
  if (plainForm(asked.why_now) === plainForm(earlier.why_now)) return !ambiguous || sameLabels;
  if (ambiguous) return false;
  if (!plainForm(asked.why_now) || !plainForm(earlier.why_now)) return true;
  return sameLabels && labelsOf(asked) !== "";
}

/** Returns the answer's risks. */
export function replayQuestions(review: Review, voice: Voice, reading: Reading): string[] {
  const all = askedIn(reading);
  for (const asked of all) {
    const isNamesake = ({ question }: AskedQuestion): boolean =>
      plainForm(question) === plainForm(asked.question);
    const namesakes = review.questions.map((each) => each.asked).filter(isNamesake);
    const ambiguous = namesakes.length > 1 || all.filter(isNamesake).length > 1;
    if (namesakes.some((earlier) => wasAsked(asked, earlier, ambiguous))) continue;
    review.questions.push({
      id: `Q${review.questions.length + 1}`,
      asked,
      text: fullText(asked),
      reviewer: voice.reviewer,
      round: voice.round,
      decision: null,
    });
  }
  const unmarked = reading.risks_identified.filter((risk) => !MARKED.test(risk));
  return unmarked.concat(all.map((asked) => `USER DECISION: ${fullText(asked)}`));
}
