// What Clonst itself has to say about a round.

import { inParts } from "../../api/parts.ts";
import { absencesBySeat } from "../../ledger/conversation/absences.ts";
import type { Attempt, Round } from "../../ledger/state.ts";
import { gapsOf } from "../overview.ts";
import { type Passage, passage } from "../passage.ts";
import { inPlainWords } from "../plain-words.ts";
import type { Telling } from "./turn.ts";

export const warningPassages = (warnings: readonly string[], telling: Telling): Passage[] =>
  passage("Warnings", telling === "story" ? warnings.map(inPlainWords) : warnings);

function projectAccessChange({ settings }: Attempt, before: Attempt | undefined): Passage[] {
  const now = settings.project_path;
  const was = before?.settings.project_path ?? null;
  if (now === was) return [];
  const label = now ? "Project opened to the reviewer" : "Project closed to the reviewer";
  return passage(label, now ?? was, { code: true, isEvent: true });
}

function notAskedAgain({ carried }: Round): string[] {
  const reviewers = new Set(carried.map(({ reviewer }) => reviewer));
  return [...reviewers].map((name) => {
    const parts = carried.filter(({ reviewer }) => reviewer === name).map(({ part }) => part);
    return inParts(name, parts);
  });
}

function absences(round: Round): string[] {
  return absencesBySeat(round).map(
    ({ seat, parts, failure }) => `${inParts(seat, parts)} (${failure.kind})`,
  );
}

export function clonstPassages(
  round: Round,
  before: Round | undefined,
  telling: Telling,
): Passage[] {
  const isRecord = telling === "record";
  const gapsIn = (each: Round): Passage[] => gapsOf(each, { asStored: isRecord });
  const known = new Set(before ? gapsIn(before).map((gap) => JSON.stringify(gap)) : []);
  // In a story, the overview says what the reviewer could read, and a failed turn says who was absent.
  const access = before || isRecord ? projectAccessChange(round.attempt, before?.attempt) : [];
  return [
    ...access,
    ...passage("Dropped from the panel", round.dropped, { isEvent: true }),
    ...passage("Not asked again; the earlier answer stands", notAskedAgain(round), {
      isEvent: true,
    }),
    ...passage("Absent", isRecord ? absences(round) : []),
    ...warningPassages(round.warnings, telling),
    ...gapsIn(round).filter((gap) => !known.has(JSON.stringify(gap))),
  ];
}
