import { type AskedQuestion, type Reading, sameness } from "./answer.ts";
import type { Review } from "./state.ts";

const MARKER = "USER DECISION: ";
const MARKED = /^\s*(\*\*|__|\*)?user[ _]decision(?:\1\s?[:：]|\s?[:：]\1?)\s*/i;

function wording({ question, why_now, options }: AskedQuestion): string {
  const choices = options.map(({ label, effect }) => (effect ? `- ${label}: ${effect}` : `- ${label}`));
  return [question, why_now, ...choices].filter(Boolean).join("\n");
}

/** The entries of `questions` and the risks behind the marker, each once. `key` is the bare question. */
export function questionsIn({ questions, risks_identified }: Reading): { key: string; text: string }[] {
  const asked = questions.map((each) => ({ key: sameness(each.question), text: wording(each) }));
  const marked = risks_identified
    .filter((risk) => MARKED.test(risk))
    .map((risk) => risk.replace(MARKED, ""))
    .map((text) => ({ key: sameness(text), text }))
    .filter(({ key }) => key !== "" && !asked.some((each) => each.key === key));
  return [...new Map([...marked, ...asked].map((each) => [sameness(each.text), each])).values()];
}

/** Gives each new question an id, and returns the answer's risks with every question behind the marker. */
export function recordQuestions(review: Review, reading: Reading, reviewer: string, round: number): string[] {
  const asked = questionsIn(reading);
  for (const { key, text } of asked) {
    const namesakes = review.questions.filter((earlier) => earlier.key === key);
    // Where one wording, such as "Keep or drop?", stands for several matters, only the whole text tells a repeat.
    const ambiguous = namesakes.length > 1 || asked.filter((each) => each.key === key).length > 1;
    if (namesakes.some((earlier) => !ambiguous || sameness(earlier.text) === sameness(text))) continue;
    review.questions.push({ id: `Q${review.questions.length + 1}`, key, text, reviewer, round, decision: null });
  }
  return [...reading.risks_identified.filter((risk) => !MARKED.test(risk)), ...asked.map(({ text }) => MARKER + text)];
}
