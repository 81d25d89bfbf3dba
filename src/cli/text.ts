import { homedir } from "node:os";
import { sep } from "node:path";
import { printable } from "../text/printable.ts";
import { localMinute } from "../text/time.ts";

/** Foreign text for a table or a status line, where it must not start a line of its own. */
export const oneLine = (text: string): string => printable(text).replace(/\s+/g, " ").trim();

export const withTilde = (path: string): string =>
  `${path}${sep}`.startsWith(homedir() + sep) ? `~${path.slice(homedir().length)}` : path;

/** Such as `2026-03-01 14:05`. */
export function localTime(iso: string): string {
  const time = new Date(iso);
  if (Number.isNaN(time.getTime())) return oneLine(iso);
  return localMinute(time);
}

const WIDE =
  /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60\u{20000}-\u{3ffff}\p{Emoji_Presentation}]/u;
const columnsOfCharacter = (character: string): number =>
  /\p{M}/u.test(character) ? 0 : WIDE.test(character) ? 2 : 1;

export const columnsOf = (text: string): number =>
  Array.from(text).reduce((sum, each) => sum + columnsOfCharacter(each), 0);

export const padded = (text: string, width: number): string =>
  text + " ".repeat(Math.max(0, width - columnsOf(text)));

export function clipped(text: string, width: number): string {
  if (columnsOf(text) <= width) return text;
  let room = width - 1;
  return `${Array.from(text)
    .filter((character) => (room -= columnsOfCharacter(character)) >= 0)
    .join("")}…`;
}

/** Indents every line. It breaks at spaces alone, and never in `code`, so that paths and commands can be copied. */
export function wrapped(text: string, width: number, indent: number): string {
  const lines = text.split("\n").flatMap((paragraph) => {
    if (indent + columnsOf(paragraph) <= width) return [paragraph];
    const filled: string[] = [];
    for (const word of paragraph.match(/(?:`[^`]*`|\S)+/g) ?? []) {
      const longer = `${filled.at(-1)} ${word}`;
      if (filled.length > 0 && indent + columnsOf(longer) <= width) {
        filled[filled.length - 1] = longer;
      } else filled.push(word);
    }
    return filled;
  });
  return lines.map((line) => " ".repeat(indent) + line).join("\n");
}
