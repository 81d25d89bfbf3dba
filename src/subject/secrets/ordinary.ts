// Ordinary text that stands where a credential would. The reviewer must see it.

import { looksRandom } from "./nearby.ts";
import { codeTest } from "./program-code.ts";
import { KNOWN_BY_NAME, PASSWORD_IN_URL, type Span } from "./span.ts";

/** Files that may quote program code, or mix it with other text. */
const QUOTES_CODE = /\.(adoc|astro|diff|erb|html?|ipynb|markdown|mdx?|patch|rst|svelte|vue)$/i;
const STARTS_AS_IDENTIFIER = /^[!*&@$]*[A-Za-z_]/;
/** A name in camel case that says what it holds, such as `sha256Hex`. */
const TELLING_NAME = /^[a-z][\w.]{0,40}(?:Bytes|Credential|Digest|Hash|Hex|Key|String|Token)s?$/;
const SHORTEST_GENERATED = 16;

const NO_SECRET = [
  // What a template has in place of a value: PASSWORD=password, AAAAAAAA, 0x00000000
  /^(?:password|secret|(?:0x)?([A0])\1{11,})$/,
  // The key's name, the date and the region in a signed AWS request
  /^\w+\/\d{8}\/[\w-]+\/[\w-]+\/aws4_request$/,
  // The first line of a PuTTY key, which names its type
  /^PuTTY-User-Key-File-\d: [\w-]+(?:\\[rn])*$/,
];

const isGenerated = (value: string): boolean =>
  value.length >= SHORTEST_GENERATED && !TELLING_NAME.test(value) && looksRandom(value);

/** `path` is null for pasted text, which may be of any kind. */
export function withoutOrdinary(spans: Span[], text: string, path: string | null): Span[] {
  if (spans.every(({ kind }) => kind !== KNOWN_BY_NAME)) return spans;
  const isInCode = path === null ? null : codeTest(text, path);
  const mayQuoteCode = path === null || isInCode !== null || QUOTES_CODE.test(path);
  const urlPasswords = new Set(
    spans.filter(({ kind }) => kind === PASSWORD_IN_URL).map(({ start }) => start),
  );

  function isOrdinary({ start, end, kind }: Span): boolean {
    if (kind !== KNOWN_BY_NAME) return false;
    const value = text.slice(start, end);
    // In `//access-token:…@host/path` the password has a span of its own, and the host must show.
    if (urlPasswords.has(start) && !/[?=]/.test(value)) return true;
    if (NO_SECRET.some((shape) => shape.test(value))) return true;
    const before = text.slice(Math.max(0, start - 2), start);
    const isQuoted = /["'`>]$/.test(before);
    if (isQuoted) return false;
    if (isInCode?.(start)) return STARTS_AS_IDENTIFIER.test(value) && !isGenerated(value);
    const isEnvironmentSetting = /^[A-Z]=$/.test(before);
    return mayQuoteCode && !isEnvironmentSetting && TELLING_NAME.test(value);
  }
  return spans.filter((span) => !isOrdinary(span));
}
