import { getNodeValue, type Node, parseTree } from "jsonc-parser";
import { jsonrepair } from "jsonrepair";
import { ANSWER_LIMITS } from "../api/limits.ts";
import { VERDICTS } from "../api/vocabulary.ts";
import { isRecord } from "../text/json.ts";
import { type Entries, fieldFor, isEmpty, isRuling, readingOf } from "./fields.ts";
import { objectSpans, scanObject } from "./json-spans.ts";
import type { Reading } from "./schema.ts";

const MAX_SALVAGED_OBJECTS = 20;
const OBJECTING_KEY =
  /block|issue|defect|bug|finding|demand|requir|must|problem|error|vulnerab|change|critical|objection/i;

/** Reads a reviewer's final message. Where it is not one clean answer, `defect` says why and the rest is salvage. */
export function readAnswer(message: string): Reading {
  if (message.length > ANSWER_LIMITS.characters) {
    const critique = `The answer was too long to read (${message.length} characters). It is whole in the raw output.`;
    return readingOf(
      [["critique", critique]],
      `it is longer than ${ANSWER_LIMITS.characters} characters`,
    );
  }
  const body = unfenced(message.trim());
  if (scanObject(body, 0).depth > ANSWER_LIMITS.depth) {
    return salvage(message, "it is nested too deeply");
  }
  const tree = strictTree(body);
  if (!tree) {
    return salvage(
      message,
      "it is not exactly one complete JSON object, with nothing before or after it",
    );
  }
  const entries = entriesOf(tree);
  const reading = readingOf(
    entries,
    repeatsKey(tree) ? "a key occurs twice in one object" : defectOf(entries),
  );
  return reading.defect === null || reading.critique ? reading : { ...reading, critique: message };
}

function unfenced(text: string): string {
  const opening = /^(`{3,}|~{3,})[ \t]*(?:json[c5]?)?\s*(?=\{)/i.exec(text);
  const fence = opening?.[1];
  return fence && text.endsWith(fence) ? text.slice(opening[0].length, -fence.length).trim() : text;
}

function strictTree(text: string): Node | undefined {
  try {
    return isRecord(JSON.parse(text)) ? parseTree(text) : undefined;
  } catch {
    return undefined;
  }
}

const entriesOf = (object: Node): Entries =>
  (object.children ?? []).flatMap(({ children: [key, value] = [] }) =>
    key && value ? [[String(key.value), getNodeValue(value)] as const] : [],
  );

function repeatsKey({ type, children = [] }: Node): boolean {
  const keys =
    type === "object" ? children.map((property): unknown => property.children?.[0]?.value) : [];
  return new Set(keys).size < keys.length || children.some(repeatsKey);
}

// These texts go back to the reviewer as our own words, so they never repeat the reviewer's.
function defectOf(entries: Entries): string | null {
  const { verdict, required_changes: demands, rulings } = Object.fromEntries(entries);
  if (!VERDICTS.some((known) => known === verdict)) {
    return "`verdict` is not exactly APPROVED or CHANGES_NEEDED";
  }
  if (!Array.isArray(demands)) return "`required_changes` is missing or is not a list";
  if (
    demands.some((demand) => isEmpty(demand) || (typeof demand !== "string" && !isRecord(demand)))
  ) {
    return "an entry of `required_changes` is empty or is neither an object nor a string";
  }
  if (!isEmpty(rulings) && !(Array.isArray(rulings) && rulings.every(isRuling))) {
    return "an entry of `rulings` lacks its `id`, or its `ruling` is not resolved, withdrawn or upheld";
  }
  for (const [key, value] of entries) {
    const field = fieldFor(key);
    if (Array.isArray(value) && value.length > ANSWER_LIMITS.entries) {
      return `a list has more than ${ANSWER_LIMITS.entries} entries`;
    }
    if (!field && OBJECTING_KEY.test(key) && !isEmpty(value)) {
      return "it has objections under a key of its own, outside `required_changes`";
    }
    const decides =
      field === "verdict" ||
      field === "required_changes" ||
      field === "rulings" ||
      field === "blocked_by";
    if (decides && field !== key && !isEmpty(value)) return `the key \`${field}\` is misspelt`;
  }
  return null;
}

function salvage(message: string, defect: string): Reading {
  const spans = objectSpans(message).filter(({ depth }) => depth <= ANSWER_LIMITS.depth);
  const entries = spans
    .slice(-MAX_SALVAGED_OBJECTS)
    .flatMap(({ text }) =>
      repairedEntries(
        text,
        ANSWER_LIMITS.repairedCharacters / Math.min(spans.length, MAX_SALVAGED_OBJECTS),
      ),
    );
  const reading = readingOf(entries, defect);
  // Words around the object may be the real answer, such as a refusal.
  const onlyObject = spans.length === 1 && spans[0]?.text === unfenced(message.trim());
  return onlyObject && reading.critique ? reading : { ...reading, critique: message };
}

/** A text over the `budget` is repaired as if cut off there. */
function repairedEntries(text: string, budget: number): Entries {
  try {
    const tree = strictTree(text) ?? strictTree(jsonrepair(text.slice(0, budget)));
    return tree ? entriesOf(tree) : [];
  } catch {
    return [];
  }
}
