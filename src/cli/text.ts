import { homedir } from "node:os";
import { sep } from "node:path";
import stringWidth from "string-width";
import { printable } from "../text/printable.ts";
import { localMinute } from "../text/time.ts";

/** Foreign text for a table or a status line, where it must not start a line of its own. */
export const oneLine = (text: string): string => printable(text).replace(/\s+/g, " ").trim();

export function withTilde(path: string): string {
  const home = homedir();
  const isInHome = path === home || path.startsWith(home + sep);
  return isInHome ? `~${path.slice(home.length)}` : path;
}

/** Such as `2026-03-01 14:05`. */
export function localTime(iso: string): string {
  const time = new Date(iso);
  if (Number.isNaN(time.getTime())) return oneLine(iso);
  return localMinute(time);
}

export const columnsOf = (text: string): number => stringWidth(text);

export const padded = (text: string, width: number): string =>
  text + " ".repeat(Math.max(0, width - columnsOf(text)));

/** What a reader sees as one character, such as a letter with its accent, is never cut in two. */
function charactersOf(text: string): string[] {
  return Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
}

function firstThatFit(characters: readonly string[], width: number): string[] {
  const kept: string[] = [];
  let used = 0;
  for (const character of characters) {
    used += columnsOf(character);
    if (used > width) break;
    kept.push(character);
  }
  return kept;
}

/** Cuts a text that is too wide, and puts `…` at the side that was cut. */
export function clipped(text: string, width: number, side: "start" | "end" = "end"): string {
  if (columnsOf(text) <= width) return text;
  const characters = charactersOf(text);
  if (side === "end") return `${firstThatFit(characters, width - 1).join("")}…`;
  const last = firstThatFit(characters.toReversed(), width - 1).toReversed();
  return `…${last.join("")}`;
}

/** A word, or a span of `code` with its spaces. */
const UNBREAKABLE = /(?:`[^`]*`|\S)+/g;

function fillLines(paragraph: string, width: number): string[] {
  if (columnsOf(paragraph) <= width) return [paragraph];
  const lines: string[] = [];
  for (const word of paragraph.match(UNBREAKABLE) ?? []) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && columnsOf(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/**
 * Indents every line, and keeps paths and commands whole so that they can be copied. wrap-ansi
 * cannot do that: it breaks at the spaces inside `code`, and normalises the accents of a path.
 */
export function wrapped(text: string, width: number, indent: number): string {
  const lines = text.split("\n").flatMap((paragraph) => fillLines(paragraph, width - indent));
  return lines.map((line) => " ".repeat(indent) + line).join("\n");
}
