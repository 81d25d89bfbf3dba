import { ANSWER_LIMITS } from "../api/limits.ts";
import { VERDICTS } from "../api/vocabulary.ts";
// Turns whatever a model put in an answer's fields into their stored form. No CLI enforces a schema reliably.
import { isRecord } from "../text/json.ts";
import { spellingDistance } from "../text/nearest.ts";
import { ANSWER_KEYS, type AskedQuestion, type Demand, type Reading, RULINGS } from "./schema.ts";

/** An object's keys and values in order. Unlike an object, this keeps a repeated key. */
export type Entries = readonly (readonly [string, unknown])[];
type AnswerKey = (typeof ANSWER_KEYS)[number];

export const isEmpty = (value: unknown): boolean =>
  typeof value === "string"
    ? value.trim() === ""
    : value == null ||
      value === false ||
      (typeof value === "object" && Object.keys(value).length === 0);

const textOf = (value: unknown): string =>
  isEmpty(value) ? "" : typeof value === "string" ? value : JSON.stringify(value);

function numberOf(value: unknown): number | null {
  const number = typeof value === "string" ? Number.parseFloat(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : null;
}

/** `f1`, `#F1` and `[F1]` all mean `F1`. */
export const idOf = (typed: string): string =>
  /^\W*([FQ]\d+)\W*$/i.exec(typed)?.[1]?.toUpperCase() ?? typed;

/** The field that a key means, also where it is misspelt. */
export const fieldFor = (key: string): AnswerKey | undefined =>
  ANSWER_KEYS.find((known) => spellingDistance(key, known) <= (known.length > 9 ? 2 : 1));

function demandOf(value: unknown): Demand {
  const fields = isRecord(value) ? value : { title: value };
  const { title, detail, severity, file, line, quote, repeats, ...others } = fields;
  // Words under keys of the model's own invention are still its words.
  const [first = textOf(value), ...rest] = [title, detail, ...Object.values(others)]
    .map(textOf)
    .filter(Boolean);
  const lineNumber = Math.trunc(numberOf(line) ?? 0);
  return {
    title: first,
    detail: rest.join("\n"),
    severity: /critical|blocker/i.test(textOf(severity)) ? "critical" : "major",
    file: textOf(file) || null,
    line: lineNumber > 0 ? lineNumber : null,
    quote: textOf(quote) || null,
    repeats: idOf(textOf(repeats)) || null,
    anchored: null,
    excerpt: null,
  };
}

const STILL_STANDS = /^(un|not\b|part|open|stand|still|uphold)/;

function rulingOf(value: unknown): Reading["rulings"] {
  if (!isRecord(value)) return [];
  const word = textOf(value.ruling).trim().toLowerCase();
  const ruling =
    RULINGS.find((known) => known === word) ?? (STILL_STANDS.test(word) ? "upheld" : undefined);
  const id = idOf(textOf(value.id));
  return ruling && id ? [{ id, ruling, reason: textOf(value.reason) }] : [];
}

export const isRuling = (value: unknown): boolean => rulingOf(value).length > 0;

const listOf = (value: unknown): unknown[] =>
  (Array.isArray(value) ? value : [value]).filter((item) => !isEmpty(item));

function questionOf(value: unknown): AskedQuestion {
  const fields = isRecord(value) ? value : {};
  return {
    question: textOf(fields.question) || textOf(value),
    why_now: textOf(fields.why_now),
    options: listOf(fields.options).map((option) =>
      isRecord(option) && !isEmpty(option.label)
        ? { label: textOf(option.label), effect: textOf(option.effect) }
        : { label: textOf(option), effect: "" },
    ),
  };
}

export function readingOf(entries: Entries, defect: string | null): Reading {
  const fields = entries.map(([key, value]) => ({ field: fieldFor(key), value }));
  const values = (field: AnswerKey): unknown[] =>
    fields.filter((each) => each.field === field).map(({ value }) => value);
  const list = (field: AnswerKey): unknown[] =>
    values(field).flatMap(listOf).slice(0, ANSWER_LIMITS.entries);
  // What fits no field is still the reviewer's word.
  const strays = [
    ...entries.filter(([key, value]) => !fieldFor(key) && !isEmpty(value)),
    ...list("rulings")
      .filter((each) => !isRuling(each))
      .map((each) => ["rulings", each] as const),
  ].slice(0, ANSWER_LIMITS.entries);
  const text = (field: AnswerKey): string => list(field).map(textOf).join("\n\n");
  const score = numberOf(values("score").at(-1));
  return {
    critique: text("critique"),
    rulings: list("rulings").flatMap(rulingOf),
    required_changes: list("required_changes").map(demandOf),
    suggestions: list("suggestions").map(textOf),
    risks_identified: [
      ...list("risks_identified").map(textOf),
      ...strays.map(([key, value]) => `${key}: ${textOf(value)}`),
    ],
    questions: list("questions").map(questionOf),
    blocked_by: text("blocked_by") || null,
    feedback: text("feedback") || null,
    score: score !== null && score >= 1 && score <= 10 ? score : null,
    verdict: (defect === null && VERDICTS.find((known) => known === values("verdict")[0])) || null,
    defect,
  };
}
