import { type AskedQuestion, type Reading, sameness } from "./answer.ts";
import type { Review } from "./state.ts";

const MARKER = "USER DECISION: ";
const MARKED = /^\s*(\*\*|__|\*)?user[ _]decision(?:\1\s?[:：]|\s?[:：]\1?)\s*/i;

function wording({ question, why_now, options }: AskedQuestion): string {
  const choices = options.map(({ label, effect }) => (effect ? `- ${label}: ${effect}` : `- ${label}`));
  return [question, why_now, ...choices].filter(Boolean).join("\n");
}

/** The entries of `questions` and the risks behind the marker, each once. */
export function questionsIn(reading: Reading): { key: string; text: string }[] {
  const marked = reading.risks_identified.filter((risk) => MARKED.test(risk)).map((risk) => risk.replace(MARKED, ""));
  const texts = new Map<string, string>();
  for (const text of marked) texts.set(sameness(text), text);
  for (const asked of reading.questions) texts.set(sameness(asked.question), wording(asked));
  return [...texts].filter(([key]) => key !== "").map(([key, text]) => ({ key, text }));
}

/** Gives each new question an id, and returns the answer's risks with every question behind the marker. */
export function recordQuestions(review: Review, reading: Reading, reviewer: string, round: number): string[] {
  const asked = questionsIn(reading);
  for (const { key, text } of asked) {
    if (review.questions.some((earlier) => earlier.key === key || sameness(earlier.text) === key)) continue;
    review.questions.push({ id: `Q${review.questions.length + 1}`, key, text, reviewer, round, decision: null });
  }
  return [...reading.risks_identified.filter((risk) => !MARKED.test(risk)), ...asked.map(({ text }) => MARKER + text)];
}
