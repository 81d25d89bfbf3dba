// What changed in a lock file, with a line for each package.

import { isDeepStrictEqual } from "node:util";
import {
  checksumDifferences,
  checksumKinds,
  type Difference,
  factDifferences,
  weighty,
} from "./differences.ts";
import { type Package, word } from "./package.ts";
import { type Pair, pairPackages } from "./pair.ts";

export interface LockSummary {
  text: string;
  showsEveryField: boolean;
}

interface Row {
  title: string;
  differences: Difference[];
}

/** What is true of most packages, and so is said once. */
interface Usual {
  source: string;
  checksum: string;
}

/** A longer summary keeps only what bears on what is fetched or run. */
const LONGEST_FULL_SUMMARY = 60_000;
const LEFT_OUT =
  "For brevity, changes to dependency lists, places and descriptive fields are left out.\n";
const NO_SOURCE = "not recorded";

function commonest(values: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((one, other) => other[1] - one[1])[0]?.[0] ?? "";
}

const isRelease = ({ name }: Package): boolean => !name.startsWith("(");
const sourceOf = ({ source }: Package): string => source || NO_SOURCE;
const releaseKey = ({ name, version }: Package): string => JSON.stringify([name, version]);
const words = (text: string): string => text.split(" ").map(word).join(" ");

function titleOf({ name, version, place }: Package): string {
  const parts = [words(name)];
  if (version) parts.push(word(version));
  if (place) parts.push(`at ${word(place)}`);
  return parts.join(" ");
}

function addedRow(entry: Package, usual: Usual): Row {
  const differences: Difference[] = [];
  const hasOwnSource = isRelease(entry) ? sourceOf(entry) !== usual.source : entry.source !== "";
  if (hasOwnSource) differences.push(weighty(`source ${sourceOf(entry)}`));
  if (isRelease(entry) && checksumKinds(entry) !== usual.checksum) {
    differences.push(weighty(`checksum ${checksumKinds(entry)}`));
  }
  differences.push(...factDifferences([], entry.facts));
  return { title: `added ${titleOf(entry)}`, differences };
}

function changedRow(before: Package, after: Package): Row | null {
  const differences: Difference[] = [];
  if (before.source !== after.source) {
    differences.push(weighty(`SOURCE ${sourceOf(before)} -> ${sourceOf(after)}`));
  }
  if (before.place !== after.place) {
    differences.push({
      text: `was at ${before.place ? word(before.place) : "the top"}`,
      isWeighty: false,
    });
  }
  const isSameVersion = before.version === after.version;
  if (isSameVersion) differences.push(...checksumDifferences(before, after));
  else if (checksumKinds(before) !== checksumKinds(after)) {
    differences.push(weighty(`checksum ${checksumKinds(before)} -> ${checksumKinds(after)}`));
  }
  if (
    !isSameVersion &&
    after.checksums.size > 0 &&
    isDeepStrictEqual(before.checksums, after.checksums)
  ) {
    differences.push(weighty("SAME CHECKSUM as the earlier version"));
  }
  differences.push(...factDifferences(before.facts, after.facts));
  if (isSameVersion) {
    return differences.length > 0 ? { title: `changed ${titleOf(after)}`, differences } : null;
  }
  const versions = `${word(before.version)} -> ${word(after.version)}`;
  const place = after.place ? ` at ${word(after.place)}` : "";
  return { title: `updated ${words(after.name)} ${versions}${place}`, differences };
}

function rowOf({ before, after }: Pair, usual: Usual, known: Map<string, Package>): Row | null {
  if (!after) return before && { title: `removed ${titleOf(before)}`, differences: [] };
  const row = before ? changedRow(before, after) : addedRow(after, usual);
  // A further copy of a release that was there before must have that release's checksum.
  const twin = before?.version === after.version ? undefined : known.get(releaseKey(after));
  if (twin) row?.differences.push(...checksumDifferences(twin, after));
  return row;
}

const lineOf = ({ title, differences }: Row): string =>
  `${[title, ...differences.map(({ text }) => text)].join("; ")}\n`;

function briefRows(rows: readonly Row[]): Row[] {
  return rows
    .map(({ title, differences }) => ({
      title,
      differences: differences.filter((each) => each.isWeighty),
    }))
    .filter(({ title, differences }) => differences.length > 0 || !title.startsWith("changed"));
}

/** Taken from the earlier file where there is one, so that a new source stands out. */
function usualIn(before: readonly Package[], after: readonly Package[]): Usual {
  const releases = (before.some(isRelease) ? before : after).filter(isRelease);
  return {
    source: commonest(releases.map(sourceOf)),
    checksum: commonest(releases.map(checksumKinds)),
  };
}

function legendFor(rows: readonly Row[], { source, checksum }: Usual): string {
  const has = (verb: string): boolean => rows.some(({ title }) => title.startsWith(verb));
  let legend = "";
  if (has("added")) {
    legend += `Unless its line says otherwise, an added package has: source ${source}; checksum ${checksum}.\n`;
  }
  if (has("updated")) {
    legend +=
      "Unless its line says otherwise, an updated package keeps its source and has a new checksum.\n";
  }
  return legend;
}

/** Null where no package and no field differs. */
export function summarize(before: Package[], after: Package[]): LockSummary | null {
  const usual = usualIn(before, after);
  const known = new Map(before.map((entry) => [releaseKey(entry), entry]));
  const rows = pairPackages(before, after).flatMap((pair) => rowOf(pair, usual, known) ?? []);
  if (rows.length === 0) return null;

  const legend = legendFor(rows, usual);
  const full = rows.map(lineOf).join("");
  const brief = full.length > LONGEST_FULL_SUMMARY ? briefRows(rows).map(lineOf).join("") : full;
  if (brief === full) return { text: legend + full, showsEveryField: true };
  return { text: legend + LEFT_OUT + brief, showsEveryField: false };
}
