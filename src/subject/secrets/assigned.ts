// Credentials known only by the name that they are given. Most such names stand in ordinary code, so the value decides.

import { hasLettersAndDigits, isPlaceholder, KNOWN_BY_NAME, type Span, spansOf } from "./span.ts";

const WORDS = String.raw`pass(?:word|wd|phrase)|(?<=[_.-])pass|pwd|secret(?:[_-]?key(?:[_-]?base)?)?|token|credentials?|(?<=_)auth|(?:api|access|account|private|signing|encryption|master|auth|license)[_-]?key`;
const NAME = String.raw`(?<name>${WORDS})`;
// A closing quote or bracket, a type annotation, then the sign.
const ASSIGNS = String.raw`(?:\\?["'])?\]?(?:: ?&?\w{1,12}(?= ?=))?[ \t]{0,40}(?:={1,3}|!==?|:=?|=>)[ \t]{0,40}`;

const QUOTED = new RegExp(
  String.raw`${NAME}${ASSIGNS}[bru@]?(?<quote>\\?["'\x60])(?<value>(?:(?!\k<quote>).){4,20000})\k<quote>`,
  "dgi",
);
const BARE = new RegExp(
  String.raw`${NAME}(?<sign>[ \t]{0,40}[:=][ \t]{0,40})(?<value>[^\s"'\x60,;&()<>[\]{}\\=][^\s"'\x60,;&()<>[\]{}\\]*)(?<opens>[(<[{])?`,
  "dgi",
);
// A line of an environment file, whose value may hold any sign.
const SETTING =
  /^[ \t+-]{0,20}(?:export |ENV )?[A-Z\d_]{0,80}(?:PASSWORD|PASSWD|SECRET)=(?<value>[^\s"'`]{6,})[ \t]*$/dgm;
const ELEMENT = new RegExp(String.raw`${NAME}>(?<value>[^\s<>]{4,2000})</`, "dgi");

const NAMES_A_CREDENTIAL = /pass(?:word|wd)|secret|token|key|hash/i;
const CONSTANT = /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/;
const LOCATION = /^(?:\w+:\/\/|arn:|[.~]{1,2}\/|#[\w-]+$)|^(?:\/[a-z][\w.-]*)+$|^[~^>=]*\d+\.\d+/;
const WORDS_JOINED = /^[a-z_$][a-z_]*\d{0,3}(?:[A-Z][a-z]{2,}\d{0,3}|[_.:-][a-z]+\d{0,3})*$/;
const EXPRESSION = /^[!*&@]?[A-Za-z_$][\w$]*(?:(?:[?!]?\.|::|->)[A-Za-z_$][\w$]*)+!?$/;
const ARITHMETIC = /^[a-z_]+\d{0,3}(?:[+*](?:[a-z_]+\d{0,3}|\d+))+$/;
const IDENTIFIER = /^[A-Za-z][a-z]*\d{0,3}(?:[A-Z][a-z]{2,}\d{0,3}|_[a-z]+\d{0,3})+$/;

// Logic that stands where a value would. Hiding it would hide an SQL injection or a weak rule from the reviewer.
const LOGIC = [
  // The quote closes a string, and code follows: "password='"+input+"'", "?secret="+query.s+"&"
  /^["'`][+.&|].*[+.&|]["'`]$|^[+.&]\$?[A-Za-z_][\w$]{0,23}(?:[.([].*)?[+.&]$/,
  // A regular expression
  /^\/?\^.*[[\\(.].*\$\/?$|\(\?[=!:]/,
  // Rules of validation: required|min:8
  /^[a-z_]+(?::[\w,]+)?(?:\|[a-z_]+(?::[^|]+)?)+$|^(?:min|max):\d+$/,
  // A field that holds the credential, and the name of a type or an algorithm
  /^[a-z]\w*(?:\.\w+)*\.\w*(?:password|secret|PASSWORD|SECRET)\w*$|^(?:sha|varchar|u?int|bytes|base)\d{2,3}$/,
  // A path with no leading slash
  /^[A-Za-z]:[\\/]|^[a-z][a-z\d_.-]*(?:\/[a-z\d_.-]+){2,}$/,
];

const LONGEST_LOGIC = 300;

const isLogic = (value: string): boolean =>
  value.length <= LONGEST_LOGIC && LOGIC.some((shape) => shape.test(value));
const isPasswordName = (name: string): boolean => /^p(?:ass|wd)/i.test(name);
const isReference = (value: string): boolean =>
  isPlaceholder(value) || CONSTANT.test(value) || LOCATION.test(value) || isLogic(value);

function isSecretLiteral(
  value: string,
  { name = "" }: Record<string, string | undefined>,
): boolean {
  if (isReference(value)) return false;
  // With spaces it is a label or a message, unless its name says that it is a phrase.
  if (/\s/.test(value)) return /phrase/i.test(name) && !/pass/i.test(value) && /^\w/.test(value);
  if (/token|auth$/i.test(name)) {
    return value.length >= 12 && hasLettersAndDigits(value) && !WORDS_JOINED.test(value);
  }
  if (value.length < 6 || !/^[!-~]+$/.test(value)) return false;
  if (hasLettersAndDigits(value)) return true;
  if (isPasswordName(name) && /^\d+$|\w[!@#$%^&*]/.test(value)) return true;
  return (
    value.length >= 12 &&
    !NAMES_A_CREDENTIAL.test(value) &&
    !EXPRESSION.test(value) &&
    !IDENTIFIER.test(value)
  );
}

function isSecretWord(value: string, groups: Record<string, string | undefined>): boolean {
  const { name = "", sign, opens } = groups;
  if (opens || isReference(value) || (EXPRESSION.test(value) && !/\w{24}/.test(value))) {
    return false;
  }
  const isSetting = sign === "=" && name === name.toUpperCase() && !/TOKEN|AUTH$/.test(name);
  if (isSetting) return value.length >= 6;
  const isVariable =
    IDENTIFIER.test(value) || /^\$?(?:pass(?:word)?|secret|token|key|pwd?)\d$/i.test(value);
  const isSum = sign !== "=" && !sign?.includes(":") && ARITHMETIC.test(value);
  return !isVariable && !isSum && hasLettersAndDigits(value) && isSecretLiteral(value, groups);
}

export const findAssigned = (text: string): Span[] => [
  ...spansOf(text, QUOTED, KNOWN_BY_NAME, isSecretLiteral),
  ...spansOf(text, ELEMENT, KNOWN_BY_NAME, isSecretLiteral),
  ...spansOf(
    text,
    SETTING,
    KNOWN_BY_NAME,
    (value) => !isReference(value) && !/^[\w.]+[([]|[,;]$/.test(value),
  ),
  ...spansOf(text, BARE, KNOWN_BY_NAME, isSecretWord),
];
