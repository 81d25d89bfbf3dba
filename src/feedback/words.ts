import { distance } from "fastest-levenshtein";

// Some scripts put no space between words, or glue endings to them. They are searched by pairs of
// characters, and so are emoji.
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

/** Lower case, without accents. Hangul and kana keep their marks, which are no accents. */
export function searchForm(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replaceAll(/[\u0300-\u036f]/g, "")
    .replaceAll(/[ßæœøłđıς]/g, (letter) => PLAIN[letter] ?? letter)
    .normalize("NFC");
}

export function wordsIn(text: string): string[] {
  if (!NOT_ASCII.test(text)) return text.match(ASCII_WORD) ?? [];
  return text.replaceAll(UNSPACED, " ").match(WORD) ?? [];
}

export function pairsIn(text: string): string[] {
  const runs = text.match(UNSPACED) ?? [];
  return runs.flatMap((run) => {
    const characters = Array.from(run);
    if (characters.length === 1) return characters;
    return characters.slice(1).map((next, index) => characters[index] + next);
  });
}

const sortedLetters = (word: string): string => word.split("").toSorted().join("");

/** 1 for the same word, less for its beginning or a small typo, 0 for another word. */
export function likenessOf(typed: string, word: string): number {
  if (typed === word) return 1;
  if (typed.length >= 3 && word.startsWith(typed)) return 0.7;
  return isTypo(typed, word) ? 0.5 : 0;
}

function isTypo(typed: string, word: string): boolean {
  const allowedEdits = Math.min(2, Math.floor(typed.length / 4));
  if (allowedEdits === 0) return false;
  if (Math.abs(typed.length - word.length) > allowedEdits) return false;
  // Two numbers that differ by a digit are no typo of each other.
  if (/^\d+$/.test(typed)) return false;
  const edits = distance(typed, word);
  if (edits <= allowedEdits) return true;
  // Two swapped letters are one slip, but count as two edits.
  return edits === 2 && sortedLetters(typed) === sortedLetters(word);
}
