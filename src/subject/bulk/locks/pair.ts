// Finds for each package of the new lock file the one that it replaces.

import type { Package } from "./package.ts";

export interface Pair {
  before: Package | null;
  after: Package | null;
}

type KeyOf = (entry: Package) => unknown[];

function everything(entry: Package): unknown[] {
  const { version, place, source, checksums, fileDetails, facts } = entry;
  const factTexts = facts.map(({ field, value }) => `${field} ${value}`);
  return [version, place, source, [...checksums], fileDetails, factTexts.toSorted()];
}

/** From the surest sign that two entries of one name belong together to the weakest. */
const SIGNS: KeyOf[] = [
  everything,
  ({ version, place }) => [version, place],
  ({ version }) => [version],
  ({ version, place }) => [version.split(".")[0], place],
  ({ place }) => [place],
  () => [],
];

/** Unchanged packages are paired too. The result is in the order of the names. */
export function pairPackages(before: readonly Package[], after: readonly Package[]): Pair[] {
  const pairs: Pair[] = [];
  const earlier = new Set(before);
  const later = new Set(after);
  for (const sign of SIGNS) {
    const keyOf = (entry: Package): string => JSON.stringify([entry.name, sign(entry)]);
    const waiting = new Map<string, Package[]>();
    for (const entry of earlier) {
      const key = keyOf(entry);
      waiting.set(key, [...(waiting.get(key) ?? []), entry]);
    }
    for (const entry of later) {
      const match = waiting.get(keyOf(entry))?.shift();
      if (!match) continue;
      pairs.push({ before: match, after: entry });
      earlier.delete(match);
      later.delete(entry);
    }
  }
  for (const entry of earlier) pairs.push({ before: entry, after: null });
  for (const entry of later) pairs.push({ before: null, after: entry });
  const nameOf = (pair: Pair): string => (pair.after ?? pair.before)?.name ?? "";
  return pairs.sort(
    (one, other) => Number(nameOf(one) > nameOf(other)) - Number(nameOf(one) < nameOf(other)),
  );
}
