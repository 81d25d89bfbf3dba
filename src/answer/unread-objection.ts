// A message that cannot be parsed may still object. Its words then stand against the subject.

import { objectsUnderOwnKey } from "./defects.ts";
import { isEmpty, textOf } from "./fields.ts";
import type { Entries } from "./json-objects.ts";
import { proseIn } from "./json-spans.ts";
import type { Reading } from "./schema.ts";

const LONGEST_WORDS = 4000;
const WORDS_BEFORE_SIGN = 1000;

/** What looks like an objection but is none. Neither reaches over a line break. */
const HARMLESS = [
  // The answer's template
  /APPROVED["'`* ]{0,3}(?:\||\/|or)["'`* ]{0,3}CHANGES_NEEDED/gi,
  /\b(?:no|without|zero) (?:(?:further|more|other) )?(?:required[ _]changes|changes[ _](?:needed|required|requested))/gi,
];

/** The ways to say that a list is empty. "Null bytes…" and "Nothing checks…" begin a demand. */
const EMPTY_LIST = [
  String.raw`(?:none|n/a)\b(?! of\b)`,
  String.raw`(?:null|nothing|0) ?(?:$|[^\p{L}\p{N} ])`,
  String.raw`nothing (?:to|that|further|else|found|needed|required|blocking)\b`,
  String.raw`(?:no|0) (?:issue|finding|problem|defect|bug|concern)s?\b`,
].join("|");
const AN_ENTRY = String.raw`[\s*:"'[{-]{0,40}(?!${EMPTY_LIST})[\p{L}\p{N}\x60]`;
const HEADING_OF_DEMANDS = String.raw`(?:required\\?[ _]?changes|blocking (?:issue|finding|defect)s?|must[ -]fix)(?: \([1-9]\d*\))?["'*\x60_ ]{0,3}[:=\n]`;
const LABEL_OF_SEVERITY = String.raw`^ {0,8}(?:[-*]|\d{1,3}[.)]|#{1,6})? ?\*{0,2}[[(]?(?:critical|major|blocker)(?:[\]):]|\*\*)`;
const ORDER_TO_FIX = String.raw`\b(?:must|needs? to|ha(?:s|ve) to) (?:be )?(?:fix|address|correct)(?:ed)?\b`;
const NEGATION_IN_CLAUSE = String.raw`(?:\b(?:no|not|nothing|none)|n['’]t) [^.,;:!?\n]{0,80}`;

/** The surest sign comes first. */
const SIGNS_OF_OBJECTION = [
  // The verdict, also in the words of other review tools
  /\bchanges\\?[ _-]?(?:needed|required|requested)|\b(?:request|needs)[ _]changes\b/i,
  /\b(?:not|cannot|can['’]t|won['’]t)[ _]approved?\b|\bverdict\W{1,9}(?:reject|fail|block|den)/i,
  /^[ #*]{0,9}REJECT(?:ED)?\b/m,
  // A list of demands that is not empty
  new RegExp(HEADING_OF_DEMANDS + AN_ENTRY, "iu"),
  new RegExp(LABEL_OF_SEVERITY + AN_ENTRY, "imu"),
  // A demand, or a ruling that keeps one, outside its list
  new RegExp(`${ORDER_TO_FIX}(?<!${NEGATION_IN_CLAUSE})`, "i"),
  /\bseverity["'*]{0,3}:[ "'*]{0,4}(?:critical|major)\b(?! \|)/i,
  /\bF\d+\W{1,9}(?:is )?upheld\b/i,
];

/** Where the text first objects, or -1. */
function signOfObjection(text: string): number {
  let blanked = text;
  for (const pattern of HARMLESS) {
    blanked = blanked.replaceAll(pattern, (match) => ".".repeat(match.length));
  }
  const positions = SIGNS_OF_OBJECTION.map((sign) => blanked.search(sign));
  return positions.find((position) => position !== -1) ?? -1;
}

const soundsLikeObjection = (text: string): boolean => signOfObjection(text) !== -1;

function shortened(words: string): string {
  if (words.length <= LONGEST_WORDS) return words.trim();
  const start = Math.max(0, signOfObjection(words) - WORDS_BEFORE_SIGN);
  const kept = words.slice(start, start + LONGEST_WORDS).toWellFormed();
  return `${kept.trim()} […] The raw output has the whole answer.`;
}

export const hasObjection = ({ required_changes, rulings }: Reading): boolean =>
  required_changes.length > 0 || rulings.some(({ ruling }) => ruling === "upheld");

/** An object with a verdict and no words has nothing that an author could act on. */
const isBareVerdict = (entries: Entries): boolean =>
  entries.length > 0 && entries.every(([key, value]) => key === "verdict" || isEmpty(value));

/** The words of an unclean message that object, where `reading` holds no finding for them. */
export function unreadObjection(
  message: string,
  entries: Entries,
  reading: Reading,
): string | null {
  const underOwnKeys = entries.filter(([key, value]) => objectsUnderOwnKey(key, value));
  if (underOwnKeys.length > 0) {
    return shortened(underOwnKeys.map(([key, value]) => `${key}: ${textOf(value)}`).join("\n"));
  }
  if (hasObjection(reading)) return null;
  if (soundsLikeObjection(proseIn(message))) return shortened(message);

  const hasOtherGrounds =
    reading.questions.length + reading.look_up.length > 0 || reading.blocked_by !== null;
  if (hasOtherGrounds || isBareVerdict(entries)) return null;
  return soundsLikeObjection(message) ? shortened(message) : null;
}
