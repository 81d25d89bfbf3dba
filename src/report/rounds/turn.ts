// One turn of a reviewer as a message: an answer, an answer that was superseded, or a failure.

import { type Demand, type Reading, wordsOf } from "../../answer/schema.ts";
import { inParts } from "../../api/parts.ts";
import type { Verdict } from "../../api/vocabulary.ts";
import { placeOf } from "../../ledger/describe.ts";
import { questionsIn } from "../../ledger/rules/questions.ts";
import type { Answer, TurnRecord } from "../../ledger/state.ts";
import { joined, moment, tokens } from "../format.ts";
import { QUOTE_NOT_FOUND } from "../ledger.ts";
import { modelAndEffort } from "../overview.ts";
import { act, type Passage, passage } from "../passage.ts";
import { FAILURES, inPlainWords } from "../plain-words.ts";

export interface Message {
  role: "author" | "user" | "reviewer" | "clonst";
  speaker: string;
  /** Only of an answer that stands. */
  verdict: Verdict | null;
  meta: string;
  passages: Passage[];
}

/** A `record` keeps every turn word for word. A `story` is for a reader, in plain words. */
export type Telling = "record" | "story";

/** What a turn's message need not say, because the report says it elsewhere. */
export interface Known {
  model: boolean;
  tokens: boolean;
}

const PURPOSES: Record<TurnRecord["purpose"], string | null> = {
  review: null,
  follow_up: "follow-up",
  look_up: "after its look-ups",
  resend: "whole subject sent again",
};

const VERDICTS: Record<Verdict, string> = {
  APPROVED: "approved",
  CHANGES_NEEDED: "changes needed",
};

function demandLabel(demand: Demand, id: string | undefined, telling: Telling): string {
  if (telling === "story" && id) return `${id} required`;
  const notes = [id ? `Required: ${id}` : "Required", demand.severity, placeOf(demand)];
  if (demand.anchored === false) notes.push(QUOTE_NOT_FOUND);
  return joined(notes);
}

/** Programs find a question among the risks, behind a marker. A reader finds it on its own. */
const withoutQuestions = (risks: readonly string[], reading: Reading): string[] =>
  risks.filter(
    (risk) => questionsIn({ ...reading, questions: [], risks_identified: [risk] }).length === 0,
  );

function answerPassages(reading: Reading, answer: Answer | undefined, telling: Telling): Passage[] {
  const demands = reading.required_changes.flatMap((demand, index) => {
    const id = answer?.demandIds[index];
    return passage(demandLabel(demand, id, telling), wordsOf(demand), { about: id });
  });
  const risks = answer?.risks ?? reading.risks_identified;
  const questions = answer ? [] : questionsIn(reading).map(({ text }) => text);
  return [
    ...passage("Critique", reading.critique),
    ...passage("Blocked by", reading.blocked_by),
    ...reading.rulings.map(({ id, ruling, reason }) => act(`${id} ${ruling}`, reason, id)),
    ...demands,
    ...passage("Minor defects", reading.minor_defects.map(wordsOf)),
    ...passage("Not verified", reading.unchecked),
    ...passage("Suggestions", reading.suggestions),
    ...passage("Risks", telling === "story" ? withoutQuestions(risks, reading) : risks),
    ...passage("Questions", questions),
    ...passage("Feedback", reading.feedback),
    ...passage("Not a clean answer, because", reading.defect),
  ];
}

function failurePassages({ end }: TurnRecord, telling: Telling): Passage[] {
  if (!end?.failure) return [];
  const { kind, message, retry_at } = end.failure;
  if (telling === "record") {
    const failure = { label: `Failure: ${kind}`, texts: [message] };
    return [failure, ...passage("Can be tried again at", retry_at)];
  }
  return [
    ...passage("What went wrong", inPlainWords(message)),
    ...passage("Can be tried again", retry_at && moment(retry_at)),
  ];
}

function caveatOn({ end, lookedUp }: TurnRecord, answer: Answer | undefined): string | null {
  if (!end) return "no answer yet";
  if (end.failure) return `failed attempt: ${FAILURES[end.failure.kind]}`;
  if (!end.reading) return "failed attempt";
  if (lookedUp) return "asked to see code";
  if (!answer) {
    const verdict = end.reading.verdict ? VERDICTS[end.reading.verdict] : "no verdict";
    return `earlier answer, which does not stand alone (${verdict})`;
  }
  if (answer.reading.verdict === "APPROVED" && !answer.approves) {
    return "said APPROVED, which does not count";
  }
  return answer.inFull ? null : "did not answer in full";
}

function metaOf(turn: TurnRecord, answer: Answer | undefined, known: Known): string {
  const { end, lookedUp, purpose } = turn;
  const score = (answer?.reading ?? end?.reading)?.score ?? null;
  const notes = [caveatOn(turn, answer), PURPOSES[purpose]];
  if (score !== null && !lookedUp) notes.push(`score ${score}/10`);
  if (!known.model) notes.push(modelAndEffort(turn));
  if (end?.usage && !known.tokens) notes.push(tokens(end.usage));
  if (end?.recovered) notes.push("recovered after an interruption");
  return joined(notes);
}

function verdictThatCounts(answer: Answer | undefined): Verdict | null {
  if (!answer) return null;
  return answer.approves ? "APPROVED" : "CHANGES_NEEDED";
}

/** `answer` is given for the turn whose answer stands. It holds earlier turns' objections too. */
export function turnMessage(
  turn: TurnRecord,
  answer: Answer | undefined,
  { telling, known }: { telling: Telling; known: Known },
): Message {
  const { reviewer, seat, part, end } = turn;
  const reading = answer?.reading ?? end?.reading;
  const name = inParts(reviewer, [part]);
  return {
    role: "reviewer",
    speaker: reviewer === seat ? name : `${name}, as fallback for ${seat}`,
    verdict: verdictThatCounts(answer),
    meta: metaOf(turn, answer, known),
    passages: [
      ...(reading ? answerPassages(reading, answer, telling) : []),
      ...failurePassages(turn, telling),
      ...passage("Looked up", turn.lookedUp?.summaries, { code: true }),
      ...passage("Commands run", end?.commands, { code: true }),
    ],
  };
}
