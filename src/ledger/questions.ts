import { type AskedQuestion, type Reading, sameness } from "../answer/schema.ts";
import type { Question, Review } from "./state.ts";

export const MARKER = "USER DECISION: ";
const MARKED = /^\s*(\*\*|__|\*)?user[ _]decision(?:\1\s?[:：]|\s?[:：]\1?)\s*/i;

function wording({ question, why_now, options }: AskedQuestion): string {
  const choices = options.map(({ label, effect }) =>
    effect ? `- ${label}: ${effect}` : `- ${label}`,
  );
  return [question, why_now, ...choices].filter(Boolean).join("\n");
}

type Asked = Pick<Question, "text" | "gist">;

const gistOf = ({ question, why_now, options }: AskedQuestion): Question["gist"] => ({
  question: sameness(question),
  reason: sameness(why_now),
  options: options
    .map(({ label }) => sameness(label))
    .toSorted()
    .join("\n"),
});

/** The entries of `questions` and the risks behind the marker, each once. */
export function questionsIn({ questions, risks_identified }: Reading): Asked[] {
  const marked = risks_identified
    .filter((risk) => MARKED.test(risk))
    .map((risk) => ({ question: risk.replace(MARKED, ""), why_now: "", options: [] }))
    .filter(
      ({ question }) =>
        question.trim() &&
        !questions.some((each) => sameness(each.question) === sameness(question)),
    );
  const asked = [...marked, ...questions].map((each) => ({
    text: wording(each),
    gist: gistOf(each),
  }));
  return [...new Map(asked.map((each) => [sameness(each.text), each])).values()];
}

/** Words such as "Is this intended?" can stand for several matters, and one answer must not settle them all. */
function isRepeat({ gist }: Asked, earlier: Asked, ambiguous: boolean): boolean {
  if (gist.reason === earlier.gist.reason) {
    return !ambiguous || gist.options === earlier.gist.options;
  }
  if (ambiguous) return false;
  return (
    !gist.reason ||
    !earlier.gist.reason ||
    (gist.options !== "" && gist.options === earlier.gist.options)
  );
}

/** Gives each new question an id, and returns the answer's risks with every question behind the marker. */
export function recordQuestions(
  review: Review,
  reading: Reading,
  reviewer: string,
  round: number,
): string[] {
  const asked = questionsIn(reading);
  for (const each of asked) {
    const isNamesake = ({ gist }: Asked): boolean => gist.question === each.gist.question;
    const namesakes = review.questions.filter(isNamesake);
    const ambiguous = namesakes.length > 1 || asked.filter(isNamesake).length > 1;
    if (namesakes.some((earlier) => isRepeat(each, earlier, ambiguous))) continue;
    review.questions.push({
      id: `Q${review.questions.length + 1}`,
      ...each,
      reviewer,
      round,
      decision: null,
    });
  }
  return [
    ...reading.risks_identified.filter((risk) => !MARKED.test(risk)),
    ...asked.map(({ text }) => MARKER + text),
  ];
}
