import { comparable, isSameDemand } from "./sameness.ts";
import { bareDemand, type Demand, type Reading } from "./schema.ts";

const LONGEST_TITLE = 200;

const unique = (texts: string[]): string[] => [...new Set(texts)];

function demandInWords(words: string): Demand {
  const firstLine = words.split("\n", 1).join("");
  if (firstLine.length <= LONGEST_TITLE) {
    return bareDemand(firstLine.trim(), words.slice(firstLine.length).trim());
  }
  return bareDemand(`${firstLine.slice(0, LONGEST_TITLE).toWellFormed()}…`, words);
}

/** Words that could not be read join the required change that restates them, or become one. */
function withUnreadObjection(demands: readonly Demand[], words: string): Demand[] {
  const restating = demands.find(
    ({ title, repeats }) => repeats === null && comparable(words).includes(comparable(title)),
  );
  if (!restating) return [...demands, demandInWords(words)];
  const detail = `${restating.detail}\nFirst stated as: ${words}`.trim();
  return demands.map((demand) => (demand === restating ? { ...demand, detail } : demand));
}

/** A reviewer's answers in one round, as one. The last stands, but takes back no objection. */
export function mergeReadings(earlier: readonly Reading[], last: Reading): Reading {
  const all = [...earlier, last];
  const upheld = earlier
    .flatMap((reading) => reading.rulings)
    .filter(({ ruling }) => ruling === "upheld");
  const restated = [...last.required_changes, ...last.minor_defects];
  const droppedDemands = earlier
    .flatMap((reading) => reading.required_changes)
    .filter((demand) => !last.required_changes.some((other) => isSameDemand(demand, other)));
  const droppedMinor = earlier
    .flatMap((reading) => reading.minor_defects)
    .filter((demand) => !restated.some((other) => isSameDemand(demand, other)));
  const askedAgain = new Set(last.questions.map(({ question }) => comparable(question)));
  const droppedQuestions = earlier
    .flatMap((reading) => reading.questions)
    .filter(({ question }) => !askedAgain.has(comparable(question)));

  let demands = [...droppedDemands, ...last.required_changes];
  for (const words of unique(all.flatMap((reading) => reading.unread_objection ?? []))) {
    demands = withUnreadObjection(demands, words);
  }
  return {
    ...last,
    critique: all.findLast((reading) => reading.critique)?.critique ?? "",
    rulings: [...upheld, ...last.rulings],
    required_changes: demands,
    minor_defects: [...droppedMinor, ...last.minor_defects],
    unchecked: all.findLast((reading) => reading.unchecked.length > 0)?.unchecked ?? [],
    suggestions: unique(all.flatMap((reading) => reading.suggestions)),
    risks_identified: unique(all.flatMap((reading) => reading.risks_identified)),
    questions: [...droppedQuestions, ...last.questions],
    blocked_by: all.findLast((reading) => reading.blocked_by)?.blocked_by ?? null,
    feedback: all.findLast((reading) => reading.feedback)?.feedback ?? null,
  };
}
