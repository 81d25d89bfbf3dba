import { distance } from "fastest-levenshtein";

const bare = (name: string): string =>
  name
    .slice(0, 80)
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N}]/gu, "");

/** How many edits lie between two names, letter case and punctuation aside. */
export const spellingDistance = (a: string, b: string): number => distance(bare(a), bare(b));

/** The known name that a misspelt one most likely means. */
export function nearest(name: string, known: readonly string[]): string | undefined {
  const typed = bare(name);
  const score = (candidate: string): number => {
    const edits = spellingDistance(name, candidate);
    // `focus` means `review_focus`, and `timout` the key that begins `timeout`, though other names are fewer edits away.
    const isPart =
      bare(candidate).includes(typed) ||
      candidate.split("_").some((word) => spellingDistance(name, word) <= 1);
    return typed.length > 3 && isPart ? Math.min(edits, 2 + edits / 100) : edits;
  };
  return known.toSorted((a, b) => score(a) - score(b))[0];
}
