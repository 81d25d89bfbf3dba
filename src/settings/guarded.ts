// The settings that limit what is sent, or to whom. Their defaults send more than the user allowed,
// so a slip in one of them stops every review.

import { spellingDistance } from "../text/nearest.ts";
import { type Key, KEYS } from "./schema.ts";

const GUARDED_KEYS: readonly Key[] = [
  "reviewers",
  "fallback_reviewers",
  "command_reviewers",
  "deny_read",
  "exclude",
  "open_project",
];

export const isGuarded = (key: Key): boolean => GUARDED_KEYS.includes(key);

/** The guarded key that `name` spells in any style, as `denyRead` and `DENY-READ` do. */
export const guardedKeySpelledBy = (name: string): Key | undefined =>
  GUARDED_KEYS.find((key) => spellingDistance(name, key) === 0);

const TELLING_WORDS: [pattern: RegExp, key: Key][] = [
  [/deny|denied/i, "deny_read"],
  [/exclu/i, "exclude"],
  [/fall.?backs?(.?reviewers?)?$/i, "fallback_reviewers"],
  [/reviewers|reviewer$/i, "reviewers"],
];

/** Keys under which people keep notes in JSON. */
const NOTE_KEY = /^\W*(_*(comment|note|description)s?\d*)?$/i;
const PATH_OR_PATTERN = /^\S*([/\\*]|\.[a-z])\S*$/i;

function keyWithCloseSpelling(name: string): Key | undefined {
  const closestFirst = KEYS.toSorted(
    (one, other) => spellingDistance(name, one) - spellingDistance(name, other),
  );
  return closestFirst.find((key) => spellingDistance(name, key) <= Math.ceil(key.length / 4));
}

/** `"ignore": ["secrets/"]` and `"panel": ["claude"]` show their purpose by their value alone. */
function keyWithSuchValue(value: unknown, reviewers: readonly string[]): Key | undefined {
  const texts = [value].flat().filter((each) => typeof each === "string");
  if (texts.some((text) => reviewers.includes(text.toLowerCase()))) return "reviewers";
  if (Array.isArray(value) && texts.some((text) => PATH_OR_PATTERN.test(text))) return "deny_read";
  return undefined;
}

/** The guarded key that an unknown or misplaced entry may have been meant as. */
export function guardedKeyMeantBy(
  name: string,
  value: unknown,
  reviewers: readonly string[],
): Key | undefined {
  if (NOTE_KEY.test(name)) return undefined;
  const close = keyWithCloseSpelling(name);
  if (close) return isGuarded(close) ? close : undefined;
  const telling = TELLING_WORDS.find(([pattern]) => pattern.test(name));
  if (telling) return telling[1];
  if (/project/i.test(name) && (value === "never" || value === false)) return "open_project";
  return keyWithSuchValue(value, reviewers);
}
