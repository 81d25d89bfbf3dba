// Puts foreign text into Markdown without escaping it, so that the raw file reads and searches word
// for word. Plainly harmless prose stays prose. Anything else goes where Markdown reads no markup.

import { printable, printableLine } from "../text/printable.ts";

const CODE_SPAN = /(?<!`)`[^`\n]+`(?!`)/g;
const BOLD = /(?<=^| )\*\*(?=[\p{L}\p{N}])([^*\n]*[\p{L}\p{N}.:])\*\*(?= |$)/gmu;
// An address counts, since GitHub's automatic links can swallow the backtick of a code span.
const MARKUP = /[`*[\\|~<\t]|&#?\w+;|(?<![\p{L}\p{N}])_|:\/\/|www\.|@/iu;
const PROSE_LINE = /^(?:- |\d{1,3}\. )?(?!\d+[.)](?: |$))[\p{L}\p{N}"'(“‘«¿¡「/]/u;

function hasMarkup(text: string): boolean {
  const outside = text.replaceAll(CODE_SPAN, "x");
  const hasCodeSpan = outside !== text;
  // Viewers that set formulas let a dollar sign open one, or swallow a backtick.
  if (outside.includes("$") && hasCodeSpan) return true;
  if (/\$[^\d ]/.test(outside)) return true;
  // A backslash or an underscore beside a backtick can change where the code span lies.
  if (/\\`|_`|`_/.test(text)) return true;
  const withoutHarmless = outside.replaceAll(BOLD, "$1").replaceAll(/ <=? /g, " ");
  return MARKUP.test(withoutHarmless);
}

function isProse(text: string): boolean {
  const lines = text.replaceAll(CODE_SPAN, "x").replaceAll(BOLD, "$1").split("\n");
  // Markdown numbers a list's items itself, which must not change them.
  const numbers = lines.flatMap((line) => /^\d+(?=\. )/.exec(line) ?? []);
  const inOrder = numbers.every((number, index) => number === String(index + 1));
  return inOrder && lines.every((line) => line === "" || PROSE_LINE.test(line)) && !hasMarkup(text);
}

function ticksAround(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(least, longest + 1));
}

export function fenced(text: string, language: "text" | "diff" | "sh" = "text"): string {
  const safe = printable(text);
  const fence = ticksAround(safe, 3);
  return `${fence}${language}\n${safe}\n${fence}`;
}

export function codeSpan(text: string): string {
  const safe = printableLine(text) || " ";
  const ticks = ticksAround(safe, 1);
  const pad = /^[` ]|[` ]$/.test(safe) ? " " : "";
  return ticks + pad + safe + pad + ticks;
}

/** Within a line of ours. It does not end in a mark that the line's own markup could join. */
export function inline(text: string): string {
  const safe = printableLine(text);
  const startsWithWord = /^[\p{L}\p{N}]/u.test(safe);
  const couldJoinOurLine = /^\d+[.)] |[#$]|[\s!]$/.test(safe);
  const isPlain = startsWithWord && !couldJoinOurLine && !MARKUP.test(safe);
  return isPlain ? safe : codeSpan(text);
}

/** With nothing before its lines, so that a search finds it whole. */
export function block(text: string): string {
  const safe = printable(text);
  return isProse(safe) ? safe : fenced(safe);
}

/** No line of the text starts a line of the file, so it misleads no reader of the raw file either. */
export const quoted = (markdown: string): string =>
  markdown
    .split("\n")
    .map((line) => (line ? `> ${line}` : ">"))
    .join("\n");
