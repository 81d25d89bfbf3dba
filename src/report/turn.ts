// One turn of a reviewer as a message: an answer, an answer that was superseded, or a failure.

import { type Reading, wordsOf } from "../answer/schema.ts";
import type { Verdict } from "../api/vocabulary.ts";
import { placeOf } from "../ledger/describe.ts";
import { questionsIn } from "../ledger/rules/questions.ts";
import type { Answer, TurnRecord } from "../ledger/state.ts";
import { joined, tokens } from "./format.ts";
import { QUOTE_NOT_FOUND } from "./ledger.ts";
import { modelAndEffort } from "./overview.ts";
import { act, type Passage, passage } from "./passage.ts";

export interface Message {
  role: "author" | "user" | "reviewer" | "clonst";
  speaker: string;
  /** Only of an answer that stands. */
  verdict: Verdict | null;
  meta: string;
  passages: Passage[];
}

const PURPOSES: Record<TurnRecord["purpose"], string | null> = {
  review: null,
  follow_up: "follow-up",
  look_up: "after its look-ups",
  resend: "whole subject sent again",
};

function answerPassages(reading: Reading, answer: Answer | undefined): Passage[] {
  const demands = reading.required_changes.flatMap((demand, index) => {
    const id = answer?.demandIds[index];
    const label = joined([
      `Required${id ? `: ${id}` : ""}`,
      demand.severity,
      placeOf(demand),
      demand.anchored === false && QUOTE_NOT_FOUND,
    ]);
    return passage(label, wordsOf(demand), { about: id });
  });
  const questions = answer ? [] : questionsIn(reading).map(({ text }) => text);
  return [
    ...passage("Critique", reading.critique),
    ...passage("Blocked by", reading.blocked_by),
    ...reading.rulings.map(({ id, ruling, reason }) => act(`${id} ${ruling}`, reason, id)),
    ...demands,
    ...passage("Minor defects", reading.minor_defects.map(wordsOf)),
    ...passage("Not verified", reading.unchecked),
    ...passage("Suggestions", reading.suggestions),
    ...passage("Risks", answer?.risks ?? reading.risks_identified),
    ...passage("Questions", questions),
    ...passage("Feedback", reading.feedback),
    ...passage("Not a clean answer, because", reading.defect),
  ];
}

function caveatOn({ end, lookedUp }: TurnRecord, answer: Answer | undefined): string | null {
  if (!end) return "no answer yet";
  if (!end.reading) return "failed attempt";
  if (lookedUp) return "asked to see code";
  if (!answer) {
    return `earlier answer, which does not stand alone (${end.reading.verdict ?? "no verdict"})`;
  }
  if (answer.reading.verdict === "APPROVED" && !answer.approves) {
    return "said APPROVED, which does not count";
  }
  return answer.inFull ? null : "did not answer in full";
}

function verdictThatCounts(answer: Answer | undefined): Verdict | null {
  if (!answer) return null;
  return answer.approves ? "APPROVED" : "CHANGES_NEEDED";
}

/** `answer` is given for the turn whose answer stands. It holds earlier turns' objections too. */
export function turnMessage(turn: TurnRecord, answer?: Answer): Message {
  const { reviewer, seat, end } = turn;
  const reading = answer?.reading ?? end?.reading;
  return {
    role: "reviewer",
    speaker: reviewer === seat ? reviewer : `${reviewer}, as fallback for ${seat}`,
    verdict: verdictThatCounts(answer),
    meta: joined([
      caveatOn(turn, answer),
      PURPOSES[turn.purpose],
      !turn.lookedUp && typeof reading?.score === "number" && `score ${reading.score}/10`,
      modelAndEffort(turn),
      end?.usage && tokens(end.usage),
      end?.recovered && "recovered after an interruption",
    ]),
    passages: [
      ...(reading ? answerPassages(reading, answer) : []),
      ...(end?.failure
        ? [{ label: `Failure: ${end.failure.kind}`, texts: [end.failure.message] }]
        : []),
      ...passage("Can be tried again at", end?.failure?.retry_at),
      ...passage("Looked up", turn.lookedUp?.summaries, { code: true }),
      ...passage("Commands run", end?.commands, { code: true }),
    ],
  };
}
