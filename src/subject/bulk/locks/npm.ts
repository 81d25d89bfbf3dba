// package-lock.json. Version 1 has a tree of `dependencies`, version 3 has `packages`, and version 2 has both.

import * as z from "zod";
import { checksumsOf, factsOf, fileSettings, type Package, registryOf } from "./package.ts";

const entrySchema = z.looseObject({
  version: z.string().optional(),
  resolved: z.union([z.string(), z.literal(false)]).optional(),
  integrity: z.string().optional(),
});
type Entry = z.infer<typeof entrySchema>;

const entriesSchema = z.record(z.string(), entrySchema);
const lockSchema = z.looseObject({
  packages: entriesSchema.optional(),
  dependencies: entriesSchema.optional(),
});
const rangesSchema = z.record(z.string(), z.string()).catch({});

const MODULES = "node_modules/";
const DEPENDENCY_FIELDS = ["dependencies", "optionalDependencies", "peerDependencies"];

function packageAt(path: string, { version = "", resolved, integrity, ...rest }: Entry): Package {
  const start = path.lastIndexOf(MODULES);
  const name = start === -1 ? `(project) ${path}`.trim() : path.slice(start + MODULES.length);
  return {
    name,
    version,
    place: start > 0 ? path : "",
    source: resolved ? registryOf(resolved, name, version) : "",
    checksums: checksumsOf({ "": integrity }),
    facts: factsOf(rest),
  };
}

function flattenTree(tree: Record<string, Entry>, parent = ""): [string, Entry][] {
  return Object.entries(tree).flatMap(([name, entry]): [string, Entry][] => {
    const { dependencies = {}, ...own } = entry;
    const path = `${parent}${MODULES}${name}`;
    return [[path, own], ...flattenTree(entriesSchema.parse(dependencies), `${path}/`)];
  });
}

/** Whether an entry of the tree says nothing that its entry in `packages` does not. */
function repeats({ requires, bundled, ...fields }: Entry, twin: Entry | undefined): boolean {
  if (!twin || bundled !== twin.inBundle) return false;
  if (fields.resolved !== twin.resolved || fields.integrity !== twin.integrity) return false;
  const lists = DEPENDENCY_FIELDS.map((field) => rangesSchema.parse(twin[field]));
  const required = Object.entries(rangesSchema.parse(requires));
  return (
    Object.entries(fields).every(([field, value]) => twin[field] === value) &&
    required.every(([name, range]) => lists.some((list) => list[name] === range))
  );
}

export function readLock(text: string): Package[] {
  const { packages, dependencies = {}, ...settings } = lockSchema.parse(JSON.parse(text));
  const tree = new Map(flattenTree(dependencies));
  if (!packages) {
    return [fileSettings(settings), ...[...tree].map(([path, entry]) => packageAt(path, entry))];
  }
  const listed = Object.entries(packages).map(([path, entry]) => {
    const lacksTwin = tree.size > 0 && path.startsWith(MODULES) && !tree.has(path);
    return packageAt(path, lacksTwin ? { ...entry, "listed-for-npm-6": false } : entry);
  });
  const departing = [...tree]
    .filter(([path, entry]) => !repeats(entry, packages[path]))
    .map(([path, entry]) => packageAt(path, entry))
    .map((entry) => ({ ...entry, name: `(for npm 6) ${entry.name}` }));
  return [fileSettings(settings), ...listed, ...departing];
}
