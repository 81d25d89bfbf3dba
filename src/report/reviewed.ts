// What the reviewers were shown, what was left out, and what they looked up.

import { inParts } from "../api/parts.ts";
import type { Attempt, Review } from "../ledger/state.ts";
import type { Evidence, ReviewedFile } from "./evidence.ts";
import { joined } from "./format.ts";
import { type Passage, passage } from "./passage.ts";
import { inPlainWords } from "./plain-words.ts";

export const latestAttempt = ({ rounds, lastAttempt }: Review): Attempt | null =>
  rounds.at(-1)?.attempt ?? lastAttempt;

export const withNote = ({ path, note }: ReviewedFile): string =>
  note ? `${path} (${note})` : path;

export interface FileGroup {
  /** Such as "Part 2". Empty where the subject was reviewed whole. */
  title: string;
  files: ReviewedFile[];
}

/** Empty where no file was reviewed, or where their names are no longer stored. */
export function reviewedFilesOf(review: Review, { files }: Evidence): FileGroup[] {
  const parts = latestAttempt(review)?.snapshot.parts;
  if (!parts) return files?.length ? [{ title: "", files }] : [];
  const notes = new Map(files?.map(({ path, note }) => [path, note]));
  return parts.map((part) => ({
    title: `Part ${part.id}`,
    files: part.files.map((path) => ({ path, note: notes.get(path) ?? "" })),
  }));
}

/** Each with the reason as its note. */
export function leftOutFiles(review: Review): ReviewedFile[] {
  const omitted = latestAttempt(review)?.snapshot.omitted ?? [];
  return omitted.map(({ file, reason }) => ({ path: file, note: inPlainWords(reason) }));
}

/** One passage for each reviewer, part and round. */
export function lookUpsOf({ turns }: Review): Passage[] {
  const byAsker = new Map<string, string[]>();
  for (const { round, reviewer, part, lookedUp } of turns) {
    const asker = joined([`Round ${round}`, inParts(reviewer, [part])]);
    byAsker.set(asker, [...(byAsker.get(asker) ?? []), ...(lookedUp?.summaries ?? [])]);
  }
  return [...byAsker].flatMap(([asker, summaries]) =>
    passage(asker, [...new Set(summaries)], { code: true }),
  );
}
