// Guesses a legacy encoding. The detector's model is large, so import this file only when needed.

import iconv from "iconv-lite";
import { chardet } from "jschardet";
import { asStrayBytes, makeVisible } from "./visible.ts";
import { decodeWestern, looksWestern, WINDOWS_1252 } from "./western.ts";

/** The detector's names, with the names that people and iconv-lite know. */
const LATIN: Record<string, string> = {
  cp1250: "Windows-1250",
  cp1252: WINDOWS_1252,
  cp1254: "Windows-1254",
  cp1257: "Windows-1257",
  cp1258: "Windows-1258",
  "iso8859-2": "ISO-8859-2",
};
const NAMES: Record<string, string> = {
  ...LATIN,
  cp932: "Shift_JIS",
  euc_jis_2004: "EUC-JP",
  gb18030: "GB18030",
  big5hkscs: "Big5",
  cp949: "EUC-KR",
  cp1251: "Windows-1251",
  cp1253: "Windows-1253",
  cp1255: "Windows-1255",
  cp1256: "Windows-1256",
  cp874: "Windows-874",
  cp866: "IBM866",
  "koi8-r": "KOI8-R",
  "koi8-u": "KOI8-U",
  "iso8859-5": "ISO-8859-5",
  "iso8859-7": "ISO-8859-7",
};

/** In these, the second byte of a character can be that of a backslash. */
const WITH_BACKSLASH_BYTES = ["Shift_JIS", "Big5"];
const BACKSLASH_AFTER_HIGH_BYTE = /(?<![A-Za-z])[\u0080-\u00ff]\\/;
const KANA_IN_SHIFT_JIS = /(\x82[\x9f-\xf1]|\x83[\x40-\x96]){3}/;

const SAMPLE_BYTES = 20_000;
/** How much likelier another Latin encoding must be, where the text could also be Western. */
const CLEAR_LEAD = 1.2;

interface Guess {
  encoding: string;
  confidence: number;
}

const linesOf = (bytes: Buffer): string[] => bytes.toString("latin1").split("\n");
const hasHighBytes = (latin1: string): boolean => /[\u0080-\u00ff]/.test(latin1);

export function decodeLegacy(bytes: Buffer): { text: string; encoding: string; isSure: boolean } {
  const lines = linesOf(bytes);
  // Lines of plain ASCII say nothing of the encoding, and only blur the guess.
  const telling = lines.filter(hasHighBytes);
  const western = decodeWestern(bytes);
  const hasBackslashByte = telling.some((line) => BACKSLASH_AFTER_HIGH_BYTE.test(line));
  const couldBeWestern = !hasBackslashByte && looksWestern(western);

  let encoding = couldBeWestern ? latinEncodingOf(telling) : likeliestEncodingOf(telling);
  // The detector needs several characters, and a single misread one can swallow a closing quote.
  if (hasBackslashByte && isLatin(encoding)) {
    encoding = WITH_BACKSLASH_BYTES.find((name) => readsAll(telling, name)) ?? encoding;
  }

  const text = encoding === WINDOWS_1252 ? western : decodeLines(lines, encoding);
  if (text !== western) return { text: makeVisible(text), encoding, isSure: false };
  return { text: makeVisible(text), encoding: WINDOWS_1252, isSure: couldBeWestern };
}

const isLatin = (encoding: string): boolean => Object.values(LATIN).includes(encoding);

const readsAll = (lines: readonly string[], encoding: string): boolean =>
  lines.every((line) => decodeExactly(line, encoding) !== null);

/** Ends at a space or a line end. Half a character would rule its own encoding out. */
function sampleOf(lines: readonly string[]): Buffer {
  const start = `${lines.join("\n").replaceAll("\0", "")}\n`.slice(0, SAMPLE_BYTES);
  const end = Math.max(start.lastIndexOf("\n"), start.lastIndexOf(" "));
  return Buffer.from(end < 0 ? start : start.slice(0, end + 1), "latin1");
}

/** The likeliest first. */
function guessAmong(names: Record<string, string>, lines: readonly string[]): Guess[] {
  const results = chardet.detectAll(sampleOf(lines), {
    includeEncodings: Object.keys(names),
    compatNames: false,
    ignoreThreshold: true,
  });
  return results.flatMap(({ encoding: name, confidence }) => {
    const encoding = names[name ?? ""];
    return encoding ? { encoding, confidence } : [];
  });
}

function likeliestEncodingOf(lines: readonly string[]): string {
  // In a line or two of Shift_JIS the detector often sees Cyrillic, but kana are no accident.
  const hasKana = lines.some((line) => KANA_IN_SHIFT_JIS.test(line));
  if (hasKana && readsAll(lines, "Shift_JIS")) return "Shift_JIS";
  return guessAmong(NAMES, lines)[0]?.encoding ?? WINDOWS_1252;
}

function latinEncodingOf(lines: readonly string[]): string {
  const guesses = guessAmong(LATIN, lines);
  const best = guesses[0];
  const western = guesses.find(({ encoding }) => encoding === WINDOWS_1252);
  if (!best || best.confidence <= CLEAR_LEAD * (western?.confidence ?? 0)) return WINDOWS_1252;
  return best.encoding;
}

function decodeLines(lines: readonly string[], encoding: string): string {
  const decoded = lines.map((line) => decodeExactly(line, encoding) ?? asStrayBytes(line));
  return decoded.join("\n");
}

/** Null where the text would not lead back to the bytes: some codes mean nothing, or the same. */
function decodeExactly(latin1: string, encoding: string): string | null {
  if (!hasHighBytes(latin1)) return latin1;
  const bytes = Buffer.from(latin1, "latin1");
  const text = iconv.decode(bytes, encoding, { stripBOM: false });
  const isExact = !text.includes("\ufffd") && iconv.encode(text, encoding).equals(bytes);
  return isExact ? text : null;
}
