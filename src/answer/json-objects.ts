// Reads the JSON objects in a model's message, whole or broken, without losing a repeated key.

import { getNodeValue, type Node, parseTree } from "jsonc-parser";
import { jsonrepair } from "jsonrepair";
import { ANSWER_LIMITS } from "../api/limits.ts";
import { isRecord, parseJson } from "../text/json.ts";
import { objectSpans } from "./json-spans.ts";

/** An object's keys and values in order. Unlike an object, this keeps a repeated key. */
export type Entries = readonly (readonly [string, unknown])[];

const MAX_SALVAGED_OBJECTS = 20;

/** The object inside a code fence that makes up the whole text. Any other text stays as it is. */
export function withoutFence(text: string): string {
  const opening = /^(`{3,}|~{3,})[ \t]*(?:json[c5]?)?\s*(?=\{)/i.exec(text);
  const fence = opening?.[1];
  if (!fence || !text.endsWith(fence)) return text;
  return text.slice(opening[0].length, -fence.length).trim();
}

/** Undefined unless the whole text is one valid JSON object. */
export const parseObject = (text: string): Node | undefined =>
  isRecord(parseJson(text)) ? parseTree(text) : undefined;

export function entriesOf(object: Node): Entries {
  return (object.children ?? []).flatMap((property) => {
    const [key, value] = property.children ?? [];
    return key && value ? [[String(key.value), getNodeValue(value)] as const] : [];
  });
}

export function repeatsKey({ type, children = [] }: Node): boolean {
  if (type === "object") {
    const keys = children.map((property): unknown => property.children?.[0]?.value);
    if (new Set(keys).size < keys.length) return true;
  }
  return children.some(repeatsKey);
}

/** A text over the `budget` is repaired as if it were cut off there. */
function repairedEntries(text: string, budget: number): Entries {
  try {
    const object = parseObject(text) ?? parseObject(jsonrepair(text.slice(0, budget)));
    return object ? entriesOf(object) : [];
  } catch {
    return [];
  }
}

/** The entries of the last objects in a text, each repaired where it is broken. */
export function salvageEntries(text: string): Entries {
  const spans = objectSpans(text)
    .filter(({ depth }) => depth <= ANSWER_LIMITS.depth)
    .slice(-MAX_SALVAGED_OBJECTS);
  const budget = ANSWER_LIMITS.repairedCharacters / spans.length;
  return spans.flatMap((span) => repairedEntries(span.text, budget));
}
