import type { Topic } from "./fold.ts";
import { likeness, pairsOf, plain, wordsOf } from "./words.ts";

const WEIGHT = { name: 3, description: 2, remarks: 1 };
const MAX_TERMS = 24;

/**
 * The topics that match any of the query's words, best first.
 * It scans: the file is read anew at each call, and an index costs more to build than one query saves.
 */
export function searchTopics(
  topics: readonly Topic[],
  query: string,
  { inRemarks = true } = {},
): Topic[] {
  const { terms, match } = matcherFor(query);
  const topicsWithTerm = Array.from({ length: terms }, () => 0);
  const hits: { topic: Topic; strengths: number[]; score: number }[] = [];
  for (const topic of topics) {
    const strengths = topicsWithTerm.map(() => 0);
    match(topic.name, WEIGHT.name, strengths);
    if (topic.description) match(topic.description, WEIGHT.description, strengths);
    if (inRemarks || !topic.description) {
      for (const { remark } of topic.remarks) match(remark, WEIGHT.remarks, strengths);
    }
    if (strengths.some(Boolean)) hits.push({ topic, strengths, score: 0 });
    strengths.forEach((strength, term) => {
      if (strength > 0) topicsWithTerm[term] = (topicsWithTerm[term] ?? 0) + 1;
    });
  }
  // A word that few topics hold says more than one that most do.
  const rarity = topicsWithTerm.map((count) => Math.log(1 + topics.length / (count || 1)));
  for (const hit of hits) {
    hit.score = hit.strengths.reduce(
      (sum, strength, term) => sum + strength * (rarity[term] ?? 0),
      0,
    );
  }
  return hits
    .sort((a, b) => b.score - a.score || b.topic.remarks.length - a.topic.remarks.length)
    .map(({ topic }) => topic);
}

interface Matcher {
  terms: number;
  /** Raises the strength of each term that the text holds. */
  match: (text: string, weight: number, strengths: number[]) => void;
}

type Match = { term: number; like: number };

function matcherFor(query: string): Matcher {
  const words = [...new Set(wordsOf(plain(query)))].slice(0, MAX_TERMS);
  const pairs = [...new Set(pairsOf(plain(query)))].slice(0, MAX_TERMS);

  function matchesIn(piece: string): readonly Match[] {
    const text = plain(piece);
    const matches: Match[] = [];
    for (const word of wordsOf(text)) {
      words.forEach((typed, term) => {
        const like = likeness(typed, word);
        if (like > 0) matches.push({ term, like });
      });
    }
    pairs.forEach((pair, index) => {
      if (text.includes(pair)) matches.push({ term: words.length + index, like: 1 });
    });
    return matches;
  }

  // People repeat their words, so each is folded and compared once.
  const known = new Map<string, readonly Match[]>();
  return {
    terms: words.length + pairs.length,
    match(text, weight, strengths) {
      for (const piece of text.replaceAll("-", " ").split(" ")) {
        let matches = known.get(piece);
        if (!matches) known.set(piece, (matches = matchesIn(piece)));
        for (const { term, like } of matches) {
          strengths[term] = Math.max(strengths[term] ?? 0, like * weight);
        }
      }
    },
  };
}
