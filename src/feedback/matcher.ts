// Finds a query's terms in a text. A term is a word, or a pair of characters of an unspaced script.

import { likenessOf, pairsIn, searchForm, wordsIn } from "./words.ts";

const MAX_TERMS = 24;

interface Match {
  /** The term's place in the query. */
  term: number;
  likeness: number;
}

export interface Matcher {
  termCount: number;
  matchesIn(text: string): Match[];
}

const firstDistinct = (terms: string[]): string[] => [...new Set(terms)].slice(0, MAX_TERMS);

export function matcherFor(query: string): Matcher {
  const words = firstDistinct(wordsIn(searchForm(query)));
  const pairs = firstDistinct(pairsIn(searchForm(query)));

  function matchPiece(piece: string): Match[] {
    const text = searchForm(piece);
    const matches: Match[] = [];
    for (const word of wordsIn(text)) {
      for (const [term, typed] of words.entries()) {
        const likeness = likenessOf(typed, word);
        if (likeness > 0) matches.push({ term, likeness });
      }
    }
    for (const [index, pair] of pairs.entries()) {
      if (text.includes(pair)) matches.push({ term: words.length + index, likeness: 1 });
    }
    return matches;
  }

  // People repeat their words, so each piece of text is compared only once.
  const compared = new Map<string, Match[]>();
  function matchesIn(text: string): Match[] {
    const found: Match[] = [];
    for (const piece of text.replaceAll("-", " ").split(" ")) {
      let matches = compared.get(piece);
      if (matches === undefined) {
        matches = matchPiece(piece);
        compared.set(piece, matches);
      }
      for (const match of matches) found.push(match);
    }
    return found;
  }

  return { termCount: words.length + pairs.length, matchesIn };
}
