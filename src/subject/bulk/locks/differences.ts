// How two entries of a lock file differ, in words.

import { counted } from "../../../text/counted.ts";
import { type Fact, type Package, word } from "./package.ts";

export interface Difference {
  text: string;
  /** Whether it bears on what is fetched or run, so that even a brief summary keeps it. */
  isWeighty: boolean;
}

const SHOWN_OF_CHECKSUM = 24;
/** The many fields that only describe a package or say who needs it. */
const ROUTINE_FIELD =
  /^(\w*[dD]ependencies(Meta)?|[\w-]+-dependencies|requires|extras|engines|funding|license|description|for|dev|optional|peer|groups|markers|python-versions|languageName|linkType|os|cpu|libc)(\.|$)/;

export const weighty = (text: string): Difference => ({ text, isWeighty: true });

function valuesByField(facts: readonly Fact[]): Map<string, Set<string>> {
  const values = new Map<string, Set<string>>();
  for (const { field, value } of facts) {
    values.set(field, (values.get(field) ?? new Set<string>()).add(value));
  }
  return values;
}

function describeValues(field: string, lost: string[], gained: string[]): string {
  if (lost.length === 0) return `+${field} ${gained.join(" ")}`;
  if (gained.length === 0) return `-${field} ${lost.join(" ")}`;
  return `${field} ${lost.join(" ")} -> ${gained.join(" ")}`;
}

export function factDifferences(before: readonly Fact[], after: readonly Fact[]): Difference[] {
  const earlier = valuesByField(before);
  const later = valuesByField(after);
  return [...new Set([...later.keys(), ...earlier.keys()])].flatMap((field) => {
    const lost = [...(earlier.get(field) ?? [])].filter((value) => !later.get(field)?.has(value));
    const gained = [...(later.get(field) ?? [])].filter((value) => !earlier.get(field)?.has(value));
    if (lost.length + gained.length === 0) return [];
    return { text: describeValues(field, lost, gained), isWeighty: !ROUTINE_FIELD.test(field) };
  });
}

function shortened(checksums: string): string {
  const parts = checksums.split(" ");
  return parts.map((part) => word(part.slice(0, SHOWN_OF_CHECKSUM))).join(" ");
}

/** For two entries of one version, whose files should be the same. */
export function checksumDifferences(before: Package, after: Package): Difference[] {
  const differences: Difference[] = [];
  for (const [file, earlier] of before.checksums) {
    const later = after.checksums.get(file);
    const of = file === "" ? "" : ` of ${word(file)}`;
    if (later === undefined) differences.push(weighty(`checksum${of} removed`));
    else if (later !== earlier) {
      const values = `${shortened(earlier)} -> ${shortened(later)}`;
      differences.push(weighty(`CHECKSUM${of} CHANGED under the same version: ${values}`));
    }
  }
  const added = [...after.checksums.keys()].filter((file) => !before.checksums.has(file));
  if (added.length > 0) {
    const names = added.map((file) => (file === "" ? "the package" : word(file))).join(" ");
    differences.push(weighty(`${counted(added.length, "checksum")} added under the same version`));
    differences.push({ text: `new checksum of ${names}`, isWeighty: false });
  }
  if (differences.length === 0 && before.fileDetails !== after.fileDetails) {
    const text = "the recorded size, upload time, hash folder or order of its files changed";
    differences.push({ text, isWeighty: false });
  }
  return differences;
}

/** Such as "sha512". A new release has a new checksum, but should not have a weaker one. */
export function checksumKinds({ checksums }: Package): string {
  const values = [...checksums.values()];
  const kinds = values.map((value) => /^[a-z]+\d+(?=[-:])/.exec(value)?.[0] ?? "hex");
  return [...new Set(kinds)].sort().join(" and ") || "none";
}
