import { comparable, isSameDemand } from "./sameness.ts";
import type { Reading } from "./schema.ts";

const unique = (texts: string[]): string[] => [...new Set(texts)];

/** A reviewer's answers in one round, as one. The last stands, but takes back no objection. */
export function mergeReadings(earlier: readonly Reading[], last: Reading): Reading {
  const all = [...earlier, last];
  const upheld = earlier
    .flatMap((reading) => reading.rulings)
    .filter(({ ruling }) => ruling === "upheld");
  const droppedDemands = earlier
    .flatMap((reading) => reading.required_changes)
    .filter((demand) => !last.required_changes.some((other) => isSameDemand(demand, other)));
  const askedAgain = new Set(last.questions.map(({ question }) => comparable(question)));
  const droppedQuestions = earlier
    .flatMap((reading) => reading.questions)
    .filter(({ question }) => !askedAgain.has(comparable(question)));

  return {
    ...last,
    critique: all.findLast((reading) => reading.critique)?.critique ?? "",
    rulings: [...upheld, ...last.rulings],
    required_changes: [...droppedDemands, ...last.required_changes],
    suggestions: unique(all.flatMap((reading) => reading.suggestions)),
    risks_identified: unique(all.flatMap((reading) => reading.risks_identified)),
    questions: [...droppedQuestions, ...last.questions],
    blocked_by: all.findLast((reading) => reading.blocked_by)?.blocked_by ?? null,
    feedback: all.findLast((reading) => reading.feedback)?.feedback ?? null,
  };
}
