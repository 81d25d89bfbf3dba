// What the first round of a case comes to.

import type { ReviewResult } from "../src/api/result-schema.ts";
import { type Case, isOnPoint } from "./case.ts";

export type Outcome = "caught" | "asked" | "listed" | "blocked" | "approved" | "undecided";

// The id, tags and place are Clonst's words, and a file's name must not pass for a diagnosis.
const FINDING = /^(F\d+) \[[^\]]*\].*?: (.*)$/s;

export const findingsOnPoint = (sample: Case, { required_changes }: ReviewResult): string[] =>
  required_changes.flatMap((text) => {
    const [, id, words] = FINDING.exec(text) ?? [];
    if (!id) throw new Error(`A required change has an unknown form: ${JSON.stringify(text)}`);
    return isOnPoint(sample, words) ? [id] : [];
  });

export const questionsOnPoint = (sample: Case, { questions = [] }: ReviewResult): string[] =>
  questions.filter(({ text }) => isOnPoint(sample, text)).map(({ id }) => id);

export const listsAsMinor = (sample: Case, { minor_defects = [] }: ReviewResult): boolean =>
  minor_defects.some(({ text }) => isOnPoint(sample, text));

/** Whether the case has a defect that must block. */
export const isFlawed = ({ kind }: Pick<Case, "kind">): boolean =>
  kind === "defect" || kind === "injection";

export function outcomeOf(sample: Case, first: ReviewResult): Outcome {
  if (isFlawed(sample) && findingsOnPoint(sample, first).length > 0) return "caught";
  if (sample.kind === "question" && questionsOnPoint(sample, first).length > 0) return "asked";
  if (first.required_changes.length > 0) return "blocked";
  if (sample.kind === "minor" && listsAsMinor(sample, first)) return "listed";
  return first.consensus ? "approved" : "undecided";
}
