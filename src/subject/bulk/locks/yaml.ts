import { FAILSAFE_SCHEMA, loadAll } from "js-yaml";

/** Aliases can make a short file endless, and no package manager writes them. */
function refuseAliases(value: unknown, seen: Set<unknown>): void {
  if (typeof value !== "object" || value === null) return;
  if (seen.has(value)) throw new Error("The lock file uses an alias");
  seen.add(value);
  for (const inner of Object.values(value)) refuseAliases(inner, seen);
}

/** Every value stays a text, so that the version 1.10 is not read as 1.1. */
export function yamlDocuments(text: string): unknown[] {
  const documents = loadAll(text, null, { schema: FAILSAFE_SCHEMA });
  refuseAliases(documents, new Set());
  return documents.filter((document) => document !== null);
}
