import { distance } from "fastest-levenshtein";

const bare = (name: string): string =>
  name
    .slice(0, 80)
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N}]/gu, "");

/** How many edits lie between two names, letter case and punctuation aside. */
export const spellingDistance = (a: string, b: string): number => distance(bare(a), bare(b));

/** Whether `typed` is a piece of `candidate`, or nearly one of its words. */
function isPartOf(typed: string, candidate: string): boolean {
  if (bare(typed).length <= 3) return false;
  if (bare(candidate).includes(bare(typed))) return true;
  return candidate.split("_").some((word) => spellingDistance(typed, word) <= 1);
}

/** The known name that a misspelt one most likely means. */
export function nearest(name: string, known: readonly string[]): string | undefined {
  function remoteness(candidate: string): number {
    const edits = spellingDistance(name, candidate);
    // `focus` means `review_focus`, though other names are fewer edits away. So a part ranks just
    // behind a typo of two edits, and the number of edits only decides among parts.
    return isPartOf(name, candidate) ? Math.min(edits, 2 + edits / 100) : edits;
  }
  return known.toSorted((a, b) => remoteness(a) - remoteness(b))[0];
}
