// Credentials that stand near their name without being assigned to it: defaults, arguments, options, SQL, manifests.
// Much ordinary code stands there too, so only a value that looks made by chance counts.

import { isPlaceholder, KNOWN_BY_NAME, type Span, spansOf } from "./span.ts";

const NAME = String.raw`(?:(?:pass(?:word|wd|phrase)|secret|api[_-]?key)\w{0,20}|pass|pwd|token)`;
const GAP = String.raw`[ \t]{0,40}`;
const QUOTE = String.raw`["'\x60]`;
const WORD = String.raw`(?<value>[\w+/!@#$%^&*.~-]{8,200}={0,2})`;
const LITERAL = `${QUOTE}${WORD}${QUOTE}`;
const EITHER = String.raw`${QUOTE}?${WORD}(?=["'\x60\s]|$)`;

const PLACES = [
  // getenv("DB_PASSWORD", "…"), env.SECRET || "…", setPassword("…"), PASSWORD '…'
  String.raw`${NAME}${QUOTE}?[\])]?${GAP}(?:(?:,|\|\||\?\?|\?:|or|\()${GAP})?${LITERAL}`,
  // char password[] = "…", password: Optional[str] = "…", DB_PASSWORD_PROD=…
  String.raw`${NAME}(?:\[\d{0,5}\]|:? [\w&'[\]<>|? ]{1,30})?${GAP}=${GAP}${LITERAL}`,
  String.raw`${NAME}(?:=|${QUOTE}?: )${EITHER}`,
  // <add key="Password" value="…">, and the name and value of a Kubernetes variable
  String.raw`${NAME}${QUOTE}?,?\s{1,80}${QUOTE}?value${QUOTE}?[:=] ?${EITHER}`,
  String.raw`(?:--|\bENV )[\w-]{0,40}${NAME} ${EITHER}`,
  String.raw`\bIDENTIFIED (?:WITH \w{1,40} )?BY ${LITERAL}`,
  String.raw` (?:-u|--user)[ =]${QUOTE}?[\w.@-]{1,80}:${WORD}`,
  String.raw`\bAuthorization${QUOTE}?[:,] ?${QUOTE}?(?:Token|Api-?Key|Key) ${WORD}`,
].map((source) => new RegExp(source, "dgi"));

// Many a key is a mere name, such as CACHE_KEY, so this needs a long value.
const ANY_KEY =
  /(?<!PUB|PUBLIC)_KEY["']?[ \t]{0,40}[:=][ \t]{0,40}["']?(?:base64:)?(?<value>[\w+/-]{24,}={0,2})/dg;

export function looksRandom(value: string): boolean {
  if (isPlaceholder(value)) return false;
  if (/^[\da-f]{24,}$/.test(value)) return /\d/.test(value) && /[a-f]/.test(value);
  if (![/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(value))) return false;
  // Names are made of words, and chance makes few.
  const inWords = value.match(/[A-Z]?[a-z]{3,}|(?<![a-z\d])[A-Z]{3,}/g)?.join("").length ?? 0;
  return inWords < value.replace(/[\W_]/g, "").length * 0.6;
}

export const findNearby = (text: string): Span[] =>
  [...PLACES, ANY_KEY].flatMap((pattern) => spansOf(text, pattern, KNOWN_BY_NAME, looksRandom));
