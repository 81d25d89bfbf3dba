// Why a valid JSON object is still no clean answer.
// These texts go back to the reviewer as our own words, so they never repeat the reviewer's.

import { ANSWER_LIMITS } from "../api/limits.ts";
import { VERDICTS } from "../api/vocabulary.ts";
import { isRecord } from "../text/json.ts";
import { fieldFor, isEmpty, isRuling } from "./fields.ts";
import type { Entries } from "./json-objects.ts";

const DECIDING_FIELDS = ["verdict", "required_changes", "rulings", "blocked_by"];
const OBJECTING_KEY =
  /block|issue|defect|bug|finding|demand|requir|must|problem|error|vulnerab|change|critical|objection/i;

/** A key of the model's own invention, such as `blocking_issues`, with something under it. */
export const objectsUnderOwnKey = (key: string, value: unknown): boolean =>
  !fieldFor(key) && OBJECTING_KEY.test(key) && !isEmpty(value);

const isDemand = (value: unknown): boolean =>
  !isEmpty(value) && (typeof value === "string" || isRecord(value));

function defectOfEntry(key: string, value: unknown): string | null {
  if (Array.isArray(value) && value.length > ANSWER_LIMITS.entries) {
    return `a list has more than ${ANSWER_LIMITS.entries} entries`;
  }
  if (objectsUnderOwnKey(key, value)) {
    return "it has objections under a key of its own, outside `required_changes`";
  }
  const field = fieldFor(key);
  const isMisspelt = field !== undefined && field !== key && DECIDING_FIELDS.includes(field);
  return isMisspelt && !isEmpty(value) ? `the key \`${field}\` is misspelt` : null;
}

export function defectOf(entries: Entries): string | null {
  const { verdict, required_changes: demands, rulings } = Object.fromEntries(entries);
  if (!VERDICTS.some((known) => known === verdict)) {
    return "`verdict` is not exactly APPROVED or CHANGES_NEEDED";
  }
  if (!Array.isArray(demands)) return "`required_changes` is missing or is not a list";
  if (!demands.every(isDemand)) {
    return "an entry of `required_changes` is empty or is neither an object nor a string";
  }
  const rulingsAreReadable =
    isEmpty(rulings) || (Array.isArray(rulings) && rulings.every(isRuling));
  if (!rulingsAreReadable) {
    return "an entry of `rulings` lacks its `id`, or its `ruling` is not resolved, withdrawn or upheld";
  }
  return entries.map(([key, value]) => defectOfEntry(key, value)).find(Boolean) ?? null;
}
