// A reviewer's words are stored as given, and may quote a credential that it read in the project.
// The page and the SARIF log are made to be handed on, so they are drawn from a copy without it.

import type { Review } from "../../ledger/state.ts";
import { findCredentials } from "../../subject/secrets/find.ts";
import { PLAIN_MARKER } from "../../subject/secrets/marker.ts";

/** Such as a status or a severity. It must stay, even where somebody's password is the same word. */
const FIXED_WORD = /^[a-z_]+$/i;

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  if (typeof value !== "object" || value === null) return [];
  return Object.values(value).flatMap(textsIn);
}

/** Longest first, so that one which holds another is replaced whole. */
async function quotedCredentials(review: Review): Promise<string[]> {
  const { turns, findings, minorDefects, questions, summary } = review;
  const readings = turns.map(({ end }) => end?.reading);
  // A finding that was taken over from an earlier review is in none of these readings.
  const texts = new Set(textsIn([readings, findings, minorDefects, questions, summary]));
  const credentials = new Set<string>();
  for (const text of texts) {
    const spans = await findCredentials(text);
    for (const { start, end } of spans) credentials.add(text.slice(start, end));
  }
  return [...credentials].toSorted((one, other) => other.length - one.length);
}

/** In place, since the parts of a review refer to each other and are compared by identity. */
function replaceThroughout(review: Review, credentials: readonly string[]): void {
  const holders = new Set<object>([review]);
  for (const holder of holders) {
    for (const [name, value] of Object.entries(holder)) {
      if (typeof value === "object" && value !== null) holders.add(value);
      if (typeof value !== "string" || FIXED_WORD.test(value)) continue;
      const text = credentials.reduce((done, each) => done.replaceAll(each, PLAIN_MARKER), value);
      Reflect.set(holder, name, text);
    }
  }
}

export async function withoutCredentials(review: Review): Promise<Review> {
  const credentials = await quotedCredentials(review);
  if (credentials.length === 0) return review;
  const copy = structuredClone(review);
  replaceThroughout(copy, credentials);
  return copy;
}
