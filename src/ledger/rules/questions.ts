// The reviewer's questions for the user: finding them in an answer, and knowing a repeated one.

import { comparable } from "../../answer/sameness.ts";
import type { AskedQuestion, Reading } from "../../answer/schema.ts";
import { describeDecision } from "../standing.ts";
import type { Attempt, Question, Review } from "../state.ts";
import { challengedDecision } from "./standing-decisions.ts";

export const MARKER = "USER DECISION: ";
/** The marker as models write it: in any letter case, and also in bold or italics. */
const MARKED = /^\s*(\*\*|__|\*)?user[ _]decision(?:\1\s?[:：]|\s?[:：]\1?)\s*/i;

type WordedQuestion = Pick<Question, "asked" | "text">;

function worded(asked: AskedQuestion): WordedQuestion {
  const choices = asked.options.map(({ label, effect }) =>
    effect ? `- ${label}: ${effect}` : `- ${label}`,
  );
  const lines = [asked.question, asked.why_now, ...choices];
  return { asked, text: lines.filter(Boolean).join("\n") };
}

const hasSameWords = (one: AskedQuestion, other: AskedQuestion): boolean =>
  comparable(one.question) === comparable(other.question);

/** The entries of `questions` and the risks behind the marker, each once. */
export function questionsIn({ questions, risks_identified }: Reading): WordedQuestion[] {
  const marked = risks_identified
    .filter((risk) => MARKED.test(risk))
    .map((risk) => ({ question: risk.replace(MARKED, ""), why_now: "", options: [] }))
    .filter((asked) => asked.question.trim() !== "")
    .filter((asked) => !questions.some((listed) => hasSameWords(listed, asked)));
  const all = [...marked, ...questions].map(worded);
  return [...new Map(all.map((each) => [comparable(each.text), each])).values()];
}

export const isAskedIn = (reading: Reading, question: AskedQuestion): boolean =>
  questionsIn(reading).some(({ asked }) => hasSameWords(asked, question));

function optionsOf({ options }: AskedQuestion): string {
  const labels = options.map(({ label }) => comparable(label));
  return labels.toSorted().join("\n");
}

/** Words such as "Is this intended?" can stand for several matters. One answer must not settle all. */
function isSameMatter(one: AskedQuestion, other: AskedQuestion, isAmbiguous: boolean): boolean {
  const reasons = [comparable(one.why_now), comparable(other.why_now)];
  const sameReason = reasons[0] === reasons[1];
  const sameOptions = optionsOf(one) === optionsOf(other);
  if (isAmbiguous) return sameReason && sameOptions;
  if (sameReason || reasons.includes("")) return true;
  return sameOptions && optionsOf(one) !== "";
}

/** The user may have made the decision months ago, so a question that doubts it comes with its words. */
function withChallenge(attempt: Attempt, question: Question): Question {
  const decision = challengedDecision(attempt, question.asked.question);
  if (!decision) return question;
  const text = `${question.text}\nThe standing decision is ${describeDecision(decision)}`;
  return { ...question, text, challenges: decision.key };
}

/** Gives each new question an id. Returns the answer's risks, with every question behind the marker. */
export function recordQuestions(
  review: Review,
  reading: Reading,
  reviewer: string,
  attempt: Attempt,
): string[] {
  const questions = questionsIn(reading);
  for (const { asked, text } of questions) {
    const earlier = review.questions.filter((each) => hasSameWords(each.asked, asked));
    const inThisAnswer = questions.filter((each) => hasSameWords(each.asked, asked));
    const isAmbiguous = earlier.length > 1 || inThisAnswer.length > 1;
    if (earlier.some((each) => isSameMatter(asked, each.asked, isAmbiguous))) continue;
    const id = `Q${review.questions.length + 1}`;
    const question = { id, asked, text, reviewer, round: attempt.round, decision: null };
    review.questions.push(withChallenge(attempt, question));
  }
  const risks = reading.risks_identified.filter((risk) => !MARKED.test(risk));
  return [...risks, ...questions.map(({ text }) => MARKER + text)];
}
