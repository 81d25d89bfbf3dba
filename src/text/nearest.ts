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
    // `focus` means `review_focus`, though other names are fewer edits away.
    return typed.length > 3 && bare(candidate).includes(typed) ? Math.min(edits, 2 + edits / 100) : edits;
  };
  return known.toSorted((a, b) => score(a) - score(b))[0];
}
