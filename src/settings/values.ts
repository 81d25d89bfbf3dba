// One setting's value, from the way that people type it to the form that its schema takes.

import { type Entry, entriesOf, lineAt } from "./document.ts";
import { type Fault, quoted } from "./fault.ts";
import { asPattern, patternFix } from "./patterns.ts";
import { isBuiltIn, reviewerNamed } from "./reviewer-names.ts";
import { configSchema, type Key } from "./schema.ts";

/** What a value is read against. */
export interface Surroundings {
  /** The file's text. */
  text: string;
  /** The built-in reviewers, and those that the file defines. */
  reviewers: readonly string[];
}

const PATTERN_KEYS: readonly Key[] = ["exclude", "deny_read"];
const REVIEWER_KEYS: readonly Key[] = ["reviewers", "fallback_reviewers"];

const FORMS: Partial<Record<Key, string>> = {
  reviewers: 'a list of one to eight names, such as ["codex"]',
  fallback_reviewers: 'a list of names, such as ["claude"]',
  command_reviewers: 'names with their commands, such as {"local": ["ollama", "run", "qwen3"]}',
  deny_read: 'a list of patterns, such as ["secrets/"]',
  exclude: 'a list of patterns, such as ["generated/"]',
  open_project: '"when_asked", "always" or "never"',
};

function textAsMeant(key: Key, typed: string): unknown {
  const text = typed.trim();
  const fallback = configSchema.shape[key].parse(undefined);
  if (Array.isArray(fallback)) return [text];
  if (typeof fallback === "number" && /^\d+$/.test(text)) return Number(text);
  if (typeof fallback === "boolean" && /^(true|false)$/i.test(text)) return /^t/i.test(text);
  return key === "open_project" ? text.toLowerCase() : text;
}

function listAsMeant(key: Key, list: string[], { reviewers }: Surroundings): string[] {
  if (PATTERN_KEYS.includes(key)) return list.map(asPattern).filter((pattern) => pattern !== "");
  if (!REVIEWER_KEYS.includes(key)) return list;
  return [...new Set(list.map((name) => reviewerNamed(name, reviewers) ?? name))];
}

const isListOfTexts = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((each) => typeof each === "string");

/** Reads `"3"` as 3, `"false"` as false, one name as a list of it, and `"Codex"` as `"codex"`. */
function asMeant(key: Key, typed: unknown, around: Surroundings): unknown {
  const value = typeof typed === "string" ? textAsMeant(key, typed) : typed;
  return isListOfTexts(value) ? listAsMeant(key, value, around) : value;
}

function itemFault(key: Key, item: unknown, line: number, around: Surroundings): Fault | null {
  if (typeof item !== "string") {
    const problem = `"${key}" holds ${JSON.stringify(item).slice(0, 80)}, which is not text`;
    return { key, line, problem, fix: "remove that entry, or put it in double quotes" };
  }
  const place = `${quoted(item)} in "${key}"`;
  if (PATTERN_KEYS.includes(key)) {
    const fix = patternFix(asPattern(item));
    return fix === null ? null : { key, line, problem: `${place} is unlikely to match`, fix };
  }
  if (reviewerNamed(item, around.reviewers) !== null) return null;
  const fix = `name one of ${around.reviewers.join(", ")}, or define it under "command_reviewers"`;
  return { key, line, problem: `${place} is no reviewer`, fix, reviewer: item };
}

function listFaults(key: Key, { node, value }: Entry, around: Surroundings): Fault[] {
  if (!Array.isArray(value) && typeof value !== "string") return [];
  const items: unknown[] = [value].flat();
  return items.flatMap((item, index) => {
    const line = lineAt(around.text, (node.children?.[index] ?? node).offset);
    return itemFault(key, item, line, around) ?? [];
  });
}

function commandFaults(entry: Entry, { text }: Surroundings): Fault[] {
  const key = "command_reviewers";
  const commands = entriesOf(entry.node, text);
  return commands.flatMap(({ name, line }, index): Fault[] => {
    const fix = "give it another name";
    if (isBuiltIn(name)) {
      return [
        { key, line, problem: `the command ${quoted(name)} has a built-in reviewer's name`, fix },
      ];
    }
    const isRepeat = commands.findIndex((other) => other.name === name) < index;
    return isRepeat
      ? [{ key, line, problem: `the command ${quoted(name)} is defined twice`, fix }]
      : [];
  });
}

function partFaults(key: Key, entry: Entry, around: Surroundings): Fault[] {
  if (key === "command_reviewers") return commandFaults(entry, around);
  const isList = PATTERN_KEYS.includes(key) || REVIEWER_KEYS.includes(key);
  return isList ? listFaults(key, entry, around) : [];
}

/** `value` is the setting only where `faults` is empty. */
export function readValue(
  key: Key,
  entry: Entry,
  around: Surroundings,
): { value?: unknown; faults: Fault[] } {
  const faults = partFaults(key, entry, around);
  if (faults.length > 0) return { faults };
  const parsed = configSchema.shape[key].safeParse(asMeant(key, entry.value, around));
  if (parsed.success) return { value: parsed.data, faults: [] };
  const problem = `"${key}" is not valid (${parsed.error.issues[0]?.message})`;
  const fix = `write it as ${FORMS[key] ?? "the manual shows"}`;
  return { faults: [{ key, line: entry.line, problem, fix }] };
}
