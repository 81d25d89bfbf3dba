import { distance } from "fastest-levenshtein";

// Scripts that put no space between words, or glue endings to them, are searched by pairs of characters. So are emoji.
const UNSPACED =
  /[\p{Extended_Pictographic}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}ー]+/gu;
const WORD = /[\p{L}\p{N}\p{M}]+/gu;
const ASCII_WORD = /[a-z0-9]+/g;
const NOT_ASCII = /[\u0080-\uffff]/;
const PLAIN: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ı: "i",
  ς: "σ",
};

/** Lower case, without accents. Hangul and kana are composed again, since their marks are no accents. */
export function plain(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replaceAll(/[\u0300-\u036f]/g, "")
    .replaceAll(/[ßæœøłđıς]/g, (letter) => PLAIN[letter] ?? letter)
    .normalize("NFC");
}

export const wordsOf = (plainText: string): string[] =>
  (NOT_ASCII.test(plainText)
    ? plainText.replaceAll(UNSPACED, " ").match(WORD)
    : plainText.match(ASCII_WORD)) ?? [];

export const pairsOf = (plainText: string): string[] =>
  (plainText.match(UNSPACED) ?? []).flatMap((run) => {
    const characters = Array.from(run);
    return characters.length === 1
      ? characters
      : characters.slice(1).map((next, index) => characters[index] + next);
  });

const sortedLetters = (word: string): string => word.split("").toSorted().join("");

/** 1 for the same word, less for its beginning or a small typo, 0 for another word. */
export function likeness(typed: string, word: string): number {
  if (typed === word) return 1;
  if (typed.length >= 3 && word.startsWith(typed)) return 0.7;
  const allowed = Math.min(2, Math.floor(typed.length / 4));
  // Two numbers that differ by a digit are no typo of each other.
  if (allowed === 0 || Math.abs(typed.length - word.length) > allowed || /^\d+$/.test(typed)) {
    return 0;
  }
  const edits = distance(typed, word);
  const swapped =
    edits === 2 && typed.length === word.length && sortedLetters(typed) === sortedLetters(word);
  return edits <= allowed || swapped ? 0.5 : 0;
}
