// What one settings file says. A slip in a guarded setting is a fault, and any other is a warning.

import { isDeepStrictEqual } from "node:util";
import { decodeText } from "../text/decode.ts";
import { nearest } from "../text/nearest.ts";
import { type Document, type Entry, entriesOf, parseDocument } from "./document.ts";
import { type Fault, quoted } from "./fault.ts";
import { guardedKeyMeantBy, guardedKeySpelledBy, isGuarded } from "./guarded.ts";
import { nestedFaults, swallowedFaults } from "./misplaced.ts";
import { BUILT_IN_REVIEWERS } from "./reviewer-names.ts";
import { type Key, KEYS } from "./schema.ts";
import { readValue, type Surroundings } from "./values.ts";

export interface Layer {
  /** The file's path. */
  path: string;
  /** Only those that the file sets, and that are valid. */
  values: Partial<Record<Key, unknown>>;
  warnings: string[];
  faults: Fault[];
}

export const emptyLayer = (path: string): Layer => ({ path, values: {}, warnings: [], faults: [] });

export const unreadableLayer = (path: string, problem: string, fix: string): Layer => ({
  ...emptyLayer(path),
  faults: [{ key: null, line: null, problem, fix }],
});

export function keyNamed(name: string): Key | undefined {
  const exact = KEYS.find((key) => key === name);
  // People switch a setting off with a sign, as in "_exclude", so only plain words are read.
  const isPlainWords = /^[a-z]+([ _-][a-z]+)?$/i.test(name.trim());
  return exact ?? (isPlainWords ? guardedKeySpelledBy(name) : undefined);
}

function reviewersIn({ entries, text }: Document): string[] {
  const commands = entries
    .filter(({ name }) => keyNamed(name) === "command_reviewers")
    .flatMap(({ node }) => entriesOf(node, text));
  return [...new Set([...BUILT_IN_REVIEWERS, ...commands.map(({ name }) => name)])];
}

function addUnknown(
  layer: Layer,
  entry: Entry,
  around: Surroundings,
  known: readonly string[],
): void {
  const { name, value, line } = entry;
  if (name === "$schema" || known.includes(name)) return;
  const key = guardedKeyMeantBy(name, value, around.reviewers);
  if (key) {
    const fix = `write "${key}" if you mean that, or else remove it`;
    layer.faults.push({ key, line, problem: `${quoted(name)} is not a setting`, fix });
    return;
  }
  layer.warnings.push(
    `unknown key ${quoted(name)} is ignored. Did you mean "${nearest(name, known)}"?`,
  );
}

function addRepeat(layer: Layer, key: Key, entry: Entry, first: Entry): void {
  if (isGuarded(key) && !isDeepStrictEqual(entry.value, first.value)) {
    const problem = `"${key}" is set more than once, first on line ${first.line}`;
    layer.faults.push({ key, line: entry.line, problem, fix: "join the two into one" });
    return;
  }
  layer.warnings.push(`"${key}" is set more than once, and only the last one applies.`);
}

function addValue(layer: Layer, key: Key, entry: Entry, around: Surroundings): void {
  if (entry.name !== key) layer.warnings.push(`${quoted(entry.name)} is read as "${key}".`);
  layer.values[key] = undefined;
  if (entry.value === null) return;
  const { value, faults } = readValue(key, entry, around);
  layer.values[key] = value;
  if (isGuarded(key)) layer.faults.push(...faults);
  else layer.warnings.push(...faults.map(({ problem }) => `${problem}, so its default applies.`));
}

/** `known` are the keys that such a file may hold. */
export function layerOf(document: Document, path: string, known: readonly string[]): Layer {
  const layer = emptyLayer(path);
  const around = { text: document.text, reviewers: reviewersIn(document) };
  const firstEntries = new Map<Key, Entry>();
  for (const entry of document.entries) {
    const key = keyNamed(entry.name);
    if (key === undefined) {
      addUnknown(layer, entry, around, known);
      continue;
    }
    const first = firstEntries.get(key);
    if (first) addRepeat(layer, key, entry, first);
    else firstEntries.set(key, entry);
    addValue(layer, key, entry, around);
  }
  // After a syntax error, the other complaints would mostly be its echoes.
  if (document.syntaxFault) return { ...layer, warnings: [], faults: [document.syntaxFault] };
  layer.faults.unshift(...nestedFaults(document, around.reviewers), ...swallowedFaults(document));
  return layer;
}

/** Takes bytes, so that a file can come from the disk or from a commit. */
export function readLayer(bytes: Uint8Array, path: string): Layer {
  const text = decodeText(bytes);
  if (text === null) return unreadableLayer(path, "it is not text", "save it as plain text");
  return layerOf(parseDocument(text), path, KEYS);
}
