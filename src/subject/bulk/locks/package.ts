// What every kind of lock file is read into. A reader drops no field: what it does not know becomes a fact.

import * as z from "zod";

/** A field's name and its value. A list gives one fact for each of its items. */
export interface Fact {
  field: string;
  value: string;
}

export interface Package {
  name: string;
  /** Empty for an entry that is no release, such as the project itself. */
  version: string;
  /** Tells copies of one package apart. */
  place: string;
  /** Where it is fetched from, less what follows from its name and version. */
  source: string;
  /** By the name of the file that each is of. The only file of a package has the name "". */
  checksums: Map<string, string>;
  /** What else is recorded of those files, which differs with every release. */
  fileDetails?: string;
  facts: Fact[];
}

export const tableSchema = z.record(z.string(), z.unknown());
export type Table = z.infer<typeof tableSchema>;

const isTable = (value: unknown): value is Table =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);

/** Quotes a text that could pass for more than one word of a summary. */
export const word = (text: string): string =>
  /^[!#-:<-~]+$/.test(text) ? text : JSON.stringify(text);

const valueOf = (value: unknown): string =>
  typeof value === "string" ? word(value) : JSON.stringify(value);

export function factsOf(table: Table, prefix = ""): Fact[] {
  return Object.entries(table).flatMap(([key, value]): Fact[] => {
    const field = prefix + word(key);
    if (value === undefined) return [];
    if (isTable(value) && Object.keys(value).length > 0) return factsOf(value, `${field}.`);
    const items: unknown[] = Array.isArray(value) ? value : [value];
    return items.map((item) => ({ field, value: valueOf(item) }));
  });
}

export function checksumsOf(byFile: Record<string, string | undefined>): Map<string, string> {
  const checksums = new Map<string, string>();
  for (const [file, checksum] of Object.entries(byFile)) {
    if (checksum) checksums.set(file, checksum);
  }
  return checksums;
}

/** An entry for fields that belong to no package. */
export function otherEntry(name: string, fields: Table): Package {
  return { name, version: "", place: "", source: "", checksums: new Map(), facts: factsOf(fields) };
}

export const fileSettings = (fields: Table): Package => otherEntry("(settings)", fields);

/** The registry, where `url` is exactly its usual address for this release. Else the whole address. */
export function registryOf(url: string, name: string, version: string): string {
  const usualEnd = `/${name}/-/${name.replace(/^@[^/]+\//, "")}-${version}.tgz`;
  return url.endsWith(usualEnd) ? `registry ${word(url.slice(0, -usualEnd.length))}` : word(url);
}

/** Splits `@scope/name@rest` at the `@` that ends the name. */
export function splitAtName(key: string): { name: string; rest: string } {
  const at = key.indexOf("@", 1);
  return at === -1 ? { name: key, rest: "" } : { name: key.slice(0, at), rest: key.slice(at + 1) };
}
