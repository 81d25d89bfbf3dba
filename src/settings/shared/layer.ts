// What one copy of `.clonst.json` says. It reads like `config.json`, but only a few keys count.

import type { StandingDecision } from "../../api/standing-decision.ts";
import { decodeText } from "../../text/decode.ts";
import { type Entry, parseDocument } from "../document.ts";
import { type Fault, quoted } from "../fault.ts";
import { guardedKeyMeantBy } from "../guarded.ts";
import { keyNamed, type Layer, layerOf, unreadableLayer } from "../layer.ts";
import { BUILT_IN_REVIEWERS } from "../reviewer-names.ts";
import { patternsSchema } from "../schema.ts";
import { readDecisions } from "./decisions.ts";
import { SHARED_KEYS } from "./schema.ts";

export interface SharedLayer extends Layer {
  decisions: StandingDecision[];
}

export const unreadableSharedLayer = (path: string, problem: string, fix: string): SharedLayer => ({
  ...unreadableLayer(path, problem, fix),
  decisions: [],
});

export const patternsIn = ({ values }: Layer, key: "deny_read" | "exclude"): string[] =>
  patternsSchema.parse(values[key] ?? []);

const ignoredKey = (name: string): string =>
  `${quoted(name)} is ignored. Only a user's own config.json can set it.`;

/** Also where it is misspelt. */
function isForUsersOnly({ name, value }: Entry): boolean {
  if (SHARED_KEYS.includes(name)) return false;
  const key = keyNamed(name) ?? guardedKeyMeantBy(name, value, BUILT_IN_REVIEWERS);
  return key !== undefined && !SHARED_KEYS.includes(key);
}

/** A slip in a key that would be ignored anyway leaves nothing in doubt. */
const matters = ({ key }: Fault): boolean => key === null || SHARED_KEYS.includes(key);

/** A `!` would take back a pattern of the user's, or one of the defaults. */
function dropNegations(layer: Layer, key: "deny_read" | "exclude"): void {
  const patterns = patternsIn(layer, key);
  for (const pattern of patterns.filter((each) => each.startsWith("!"))) {
    layer.warnings.push(`${quoted(pattern)} in "${key}" is ignored. A repository can only add.`);
  }
  layer.values[key] = patterns.filter((each) => !each.startsWith("!"));
}

export function readSharedLayer(bytes: Uint8Array, path: string): SharedLayer {
  const text = decodeText(bytes);
  if (text === null) return unreadableSharedLayer(path, "it is not text", "save it as plain text");
  const document = parseDocument(text);
  const entries = document.entries.filter((entry) => !isForUsersOnly(entry));
  const layer: SharedLayer = {
    ...layerOf({ ...document, entries }, path, SHARED_KEYS),
    decisions: [],
  };
  dropNegations(layer, "deny_read");
  dropNegations(layer, "exclude");
  if (document.syntaxFault) return layer;

  const ignored = document.entries.filter(isForUsersOnly);
  layer.warnings.push(...ignored.map(({ name }) => ignoredKey(name)));
  layer.faults = layer.faults.filter(matters);
  // A merge can leave the key twice, once from each colleague.
  for (const entry of entries.filter(({ name }) => name === "decisions")) {
    const { decisions, warnings } = readDecisions(entry, document.text);
    layer.decisions.push(...decisions);
    layer.warnings.push(...warnings);
  }
  return layer;
}
