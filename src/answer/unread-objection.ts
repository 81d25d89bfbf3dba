// A message that cannot be parsed may still object. Its words then stand against the subject.

import { objectsUnderOwnKey } from "./defects.ts";
import { isEmpty, textOf } from "./fields.ts";
import type { Entries } from "./json-objects.ts";
import { proseIn } from "./json-spans.ts";
import type { Reading } from "./schema.ts";

const LONGEST_WORDS = 4000;
const WORDS_BEFORE_SIGN = 1000;

/** What looks like an objection but is none. None of these reaches over a line break. */
const HARMLESS = [
  // The answer's template
  /APPROVED["'`* ]{0,3}(?:\||\/|or)["'`* ]{0,3}CHANGES_NEEDED/gi,
  /\b(?:no|without|zero) (?:(?:further|more|other) )?(?:required[ _]changes|changes[ _](?:needed|required|requested))/gi,
  /\bnothing (?:\w+ ){0,2}(?:must|needs? to|has to)\b/gi,
];
/** The surest sign comes first. */
const SIGNS_OF_OBJECTION = [
  // The verdict, also in the words of other review tools
  /\bchanges\\?[ _-]?(?:needed|required|requested)|\b(?:request|needs)[ _]changes\b/i,
  /\b(?:not|cannot|can['’]t|won['’]t)[ _]approved?\b|\bverdict\W{1,9}(?:reject|fail|block|den)/i,
  /^[ #*]{0,9}REJECT(?:ED)?\b/m,
  // A heading or a key for demands, followed by anything but an empty list or "none"
  /(?:required\\?[ _]?changes|blocking (?:issue|finding|defect)s?|must[ -]fix)(?: \([1-9]\d*\))?["'*`_ ]{0,3}[:=\n][\s*"'[{-]{0,40}(?!(?:none|null|n\/a|nothing)(?: (?:needed|required|found|identified|blocking|to \w+|at \w+ ?\w*))? ?(?:$|[^\p{L}\p{N} ]))[\p{L}\p{N}`]/iu,
  /\b(?:must|needs? to|ha(?:s|ve) to) (?:be )?(?:fix|address|correct)(?:ed)?\b/i,
  // A demand, or a ruling that keeps one, outside its list
  /\bseverity["'*]{0,3}:[ "'*]{0,4}(?:critical|major)\b(?! \|)/i,
  /^ {0,8}(?:[-*]|\d+[.)]|#+)? ?\*{0,2}[[(]?(?:critical|major|blocker)(?:[\]):]|\*\*)(?![*: ]*none\b)/im,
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
