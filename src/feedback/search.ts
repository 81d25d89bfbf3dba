import type { Topic } from "./fold.ts";
import { type Matcher, matcherFor } from "./matcher.ts";

const WEIGHT = { name: 3, description: 2, remarks: 1 };

/** For each term of the query, how well the topic matches it at best. 0 for no match. */
function strengthsIn(topic: Topic, matcher: Matcher, inRemarks: boolean): number[] {
  const strengths = Array.from({ length: matcher.termCount }, () => 0);
  function weigh(text: string, weight: number): void {
    for (const { term, likeness } of matcher.matchesIn(text)) {
      strengths[term] = Math.max(strengths[term] ?? 0, likeness * weight);
    }
  }
  weigh(topic.name, WEIGHT.name);
  if (topic.description) weigh(topic.description, WEIGHT.description);
  if (inRemarks || !topic.description) {
    for (const { remark } of topic.remarks) weigh(remark, WEIGHT.remarks);
  }
  return strengths;
}

/**
 * The topics that match any of the query's words, best first. There is no index: the file is read
 * anew at each call, and an index costs more to build than one query saves.
 */
export function searchTopics(
  topics: readonly Topic[],
  query: string,
  { inRemarks = true } = {},
): Topic[] {
  const matcher = matcherFor(query);
  const hits = topics
    .map((topic) => ({ topic, strengths: strengthsIn(topic, matcher, inRemarks) }))
    .filter(({ strengths }) => strengths.some((strength) => strength > 0));

  // A word that few topics hold says more than one that most do.
  const rarities = Array.from({ length: matcher.termCount }, (_, term) => {
    const holders = hits.filter(({ strengths }) => (strengths[term] ?? 0) > 0);
    return Math.log(1 + topics.length / Math.max(1, holders.length));
  });
  const scoreOf = (strengths: number[]): number =>
    strengths.reduce((sum, strength, term) => sum + strength * (rarities[term] ?? 0), 0);

  return hits
    .map(({ topic, strengths }) => ({ topic, score: scoreOf(strengths) }))
    .sort((a, b) => b.score - a.score || b.topic.remarks.length - a.topic.remarks.length)
    .map(({ topic }) => topic);
}
