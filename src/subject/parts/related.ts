// Which files belong together: a source file with its tests, and the files of a folder.

import { posix } from "node:path";

export interface Sized {
  path: string;
  bytes: number;
}

const TEST_FOLDER = /(^|\/)(tests?|specs?|__tests__)\//i;
/** As in `test_pay.py`, `pay_test.go`, `pay.spec.ts` and `PayTest.java`. */
const TEST_AFFIX = /^test[_-]|[._-](test|spec)s?$|(?<=[a-z\d])(Test|Spec)s?$/;

export const totalBytes = (items: readonly Sized[]): number =>
  items.reduce((sum, { bytes }) => sum + bytes, 0);

const nameOf = (path: string): string => posix.parse(path).name;
const stemOf = (path: string): string => nameOf(path).replace(TEST_AFFIX, "").toLowerCase();
const isTest = (path: string): boolean => TEST_AFFIX.test(nameOf(path)) || TEST_FOLDER.test(path);

function sharedFolderNames(one: string, other: string): number {
  const names = new Set(posix.dirname(one).split("/"));
  const others = posix.dirname(other).split("/");
  return others.filter((name) => names.has(name)).length;
}

function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    group.push(item);
    groups.set(keyOf(item), group);
  }
  return groups;
}

/** Gives the path by which a file is placed: for a test that of its source file, else its own. */
export function homePaths(paths: readonly string[]): (path: string) => string {
  const sources = paths.filter((path) => !isTest(path));
  const sourcesByStem = groupBy(sources, stemOf);
  return (path) => {
    const candidates = isTest(path) ? (sourcesByStem.get(stemOf(path)) ?? []) : [];
    const nearestFirst = candidates.toSorted(
      (one, other) => sharedFolderNames(path, other) - sharedFolderNames(path, one),
    );
    return nearestFirst[0] ?? path;
  };
}

/** The largest groups of related files that each fit `capacity`, in the order of their paths. */
export function relatedGroups<Item extends Sized>(
  items: readonly Item[],
  capacity: number,
): Item[][] {
  const homeOf = homePaths(items.map(({ path }) => path));
  const homes = new Map(items.map((item) => [item, homeOf(item.path).split("/")]));

  function divide(group: Item[], depth: number): Item[][] {
    if (group.length === 1 || totalBytes(group) <= capacity) return [group];
    const nameAt = (item: Item): string => homes.get(item)?.[depth] ?? "";
    const isOneSourceWithTests = group.every((item) => nameAt(item) === "");
    if (isOneSourceWithTests) return group.map((item) => [item]);

    // The files that lie directly in this folder stay together, if they can, like a folder of their own.
    const liesHere = (item: Item): boolean => homes.get(item)?.length === depth + 1;
    const direct = group.filter(liesHere);
    const directFits = direct.length > 0 && totalBytes(direct) <= capacity;
    const rest = directFits ? group.filter((item) => !liesHere(item)) : group;
    const below = [...groupBy(rest, nameAt).values()].flatMap((each) => divide(each, depth + 1));
    return directFits ? [direct, ...below] : below;
  }
  return items.length === 0 ? [] : divide([...items], 0);
}
