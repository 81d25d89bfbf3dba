// Turns whatever a model put in an answer's fields into their stored form. No CLI enforces a schema reliably.

import { ANSWER_LIMITS } from "../api/limits.ts";
import type { LookUp } from "../api/look-up.ts";
import { VERDICTS } from "../api/vocabulary.ts";
import { isRecord } from "../text/json.ts";
import { spellingDistance } from "../text/nearest.ts";
import type { Entries } from "./json-objects.ts";
import { ANSWER_KEYS, type AskedQuestion, type Demand, type Reading, RULINGS } from "./schema.ts";

type AnswerKey = (typeof ANSWER_KEYS)[number];

/** The start of the words with which models say that a finding is not settled. */
const STILL_STANDS = /^(un|not\b|part|open|stand|still|uphold)/;

export function isEmpty(value: unknown): boolean {
  if (typeof value === "string") return value.trim() === "";
  if (value == null || value === false) return true;
  return typeof value === "object" && Object.keys(value).length === 0;
}

export function textOf(value: unknown): string {
  if (isEmpty(value)) return "";
  return typeof value === "string" ? value : JSON.stringify(value);
}

function numberOf(value: unknown): number | null {
  const number = typeof value === "string" ? Number.parseFloat(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : null;
}

function lineNumberOf(value: unknown): number | null {
  const line = Math.trunc(numberOf(value) ?? 0);
  return line > 0 ? line : null;
}

const listOf = (value: unknown): unknown[] => [value].flat().filter((item) => !isEmpty(item));

/** `f1`, `#F1` and `[F1]` all mean `F1`. */
export const idOf = (typed: string): string =>
  /^\W*([A-Z]\d+)\W*$/i.exec(typed)?.[1]?.toUpperCase() ?? typed;

/** The field that a key means, also where it is misspelt. */
export const fieldFor = (key: string): AnswerKey | undefined =>
  ANSWER_KEYS.find((known) => spellingDistance(key, known) <= (known.length > 9 ? 2 : 1));

function demandOf(value: unknown): Demand {
  const fields = isRecord(value) ? value : { title: value };
  const { title, detail, severity, file, line, quote, repeats, ...others } = fields;
  // Words under keys of the model's own invention are still its words.
  const texts = [title, detail, ...Object.values(others)].map(textOf).filter(Boolean);
  return {
    title: texts[0] ?? textOf(value),
    detail: texts.slice(1).join("\n"),
    severity: /critical|blocker/i.test(textOf(severity)) ? "critical" : "major",
    file: textOf(file) || null,
    line: lineNumberOf(line),
    quote: textOf(quote) || null,
    repeats: idOf(textOf(repeats)) || null,
    anchored: null,
    excerpt: null,
  };
}

function rulingOf(value: unknown): Reading["rulings"] {
  if (!isRecord(value)) return [];
  const id = idOf(textOf(value.id));
  const word = textOf(value.ruling).trim().toLowerCase();
  const ruling = STILL_STANDS.test(word) ? "upheld" : RULINGS.find((known) => known === word);
  return ruling && id ? [{ id, ruling, reason: textOf(value.reason) }] : [];
}

export const isRuling = (value: unknown): boolean => rulingOf(value).length > 0;

function optionOf(value: unknown): AskedQuestion["options"][number] {
  if (!isRecord(value) || isEmpty(value.label)) return { label: textOf(value), effect: "" };
  return { label: textOf(value.label), effect: textOf(value.effect) };
}

function questionOf(value: unknown): AskedQuestion {
  const fields = isRecord(value) ? value : {};
  return {
    question: textOf(fields.question) || textOf(value),
    why_now: textOf(fields.why_now),
    options: listOf(fields.options).map(optionOf),
  };
}

/** Nothing for the answer's template with every field left empty. */
function lookUpOf(value: unknown): LookUp[] {
  const fields = isRecord(value) ? value : { search: value };
  if (Object.values(fields).every(isEmpty)) return [];
  const search = textOf(fields.search ?? fields.query ?? fields.text);
  const file = textOf(fields.file ?? fields.path);
  const lines = { from: lineNumberOf(fields.from), to: lineNumberOf(fields.to) };
  return [{ search: search || null, file: file || null, ...lines }];
}

function scoreOf(value: unknown): number | null {
  const score = numberOf(value);
  return score !== null && score >= 1 && score <= 10 ? score : null;
}

export function readingOf(entries: Entries, defect: string | null): Reading {
  const fields = entries.map(([key, value]) => ({ key, field: fieldFor(key), value }));
  const values = (field: AnswerKey): unknown[] =>
    fields.filter((each) => each.field === field).map(({ value }) => value);
  const list = (field: AnswerKey): unknown[] =>
    values(field).flatMap(listOf).slice(0, ANSWER_LIMITS.entries);
  const text = (field: AnswerKey): string => list(field).map(textOf).join("\n\n");

  // What fits no field is still the reviewer's word, and is kept among the risks.
  const underOwnKeys = fields
    .filter(({ field, value }) => !field && !isEmpty(value))
    .map(({ key, value }) => `${key}: ${textOf(value)}`);
  const unreadRulings = list("rulings")
    .filter((value) => !isRuling(value))
    .map((value) => `rulings: ${textOf(value)}`);
  const leftOver = [...underOwnKeys, ...unreadRulings].slice(0, ANSWER_LIMITS.entries);

  const verdict = VERDICTS.find((known) => known === values("verdict")[0]) ?? null;
  return {
    look_up: list("look_up").flatMap(lookUpOf),
    critique: text("critique"),
    rulings: list("rulings").flatMap(rulingOf),
    required_changes: list("required_changes").map(demandOf),
    minor_defects: list("minor_defects").map(demandOf),
    unchecked: list("unchecked").map(textOf),
    suggestions: list("suggestions").map(textOf),
    risks_identified: [...list("risks_identified").map(textOf), ...leftOver],
    questions: list("questions").map(questionOf),
    blocked_by: text("blocked_by") || null,
    feedback: text("feedback") || null,
    score: scoreOf(values("score").at(-1)),
    verdict: defect === null ? verdict : null,
    defect,
    unread_objection: null,
  };
}
