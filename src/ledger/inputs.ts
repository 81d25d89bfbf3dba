// The hash of all that reviewers judge. While it stays the same, their answers are not bought again.

import { sha256 } from "../text/hash.ts";
import type { Review } from "./state.ts";

/**
 * What a round is judged on, as one list for each release that added something, oldest first.
 * Add a new input in a new list at the end. Never change an earlier list.
 */
export type InputsByRelease = readonly (readonly unknown[])[];

/**
 * A round that an earlier release stored knows only the inputs of that release. It keeps its hash
 * while those are unchanged, so that an update does not make the user pay for an approval again.
 */
export function hashInputs(review: Review | null, inputs: InputsByRelease): string {
  const hashUpTo = (count: number): string => sha256(JSON.stringify(inputs.slice(0, count).flat()));
  const stored = review?.rounds.at(-1)?.attempt.inputs;
  const hashes = inputs.map((_, index) => hashUpTo(index + 1));
  return hashes.find((hash) => hash === stored) ?? hashUpTo(inputs.length);
}
