// Foreign text in a comment. A forge acts on what it reads there: it notifies, links, loads and obeys.
// So a word stays prose only where it is known to be inert, and any other word is set as code.

import { printable } from "../../text/printable.ts";
import { codeSpan, fenced, quoted } from "../markdown-text.ts";

const INERT_WORD = /^[A-Za-z\d.,;:!?'"()%/+=\-\P{ASCII}]+$/u;
/** Links and references that need no special character, and the names of emoji. */
const ACTIVE_WORD = /:\/\/|www\.|gh-\d|:[a-z\d+-]+:|[＠＃]/i;
const CODE_OR_WORD = /`([^`]+)`|[^\s`]+|`/g;
const FENCED_CODE = /^ *```.*\n([^]*?)\n *``` *$/m;
const STARTS_AS_PROSE = /^(?:- )?[\p{L}\p{N}`"'(]/u;
const LONGEST_LINE = 300;
const LONGEST_PASSAGE = 6000;

function shortened(text: string, length: number): string {
  // Clonst reads a marker only at the start of its own comment. Other programs may be less careful.
  const safe = printable(text).replaceAll(/<!--(?=\s*clonst)/gi, "<!- -");
  return safe.length > length ? `${safe.slice(0, length).toWellFormed()} […]` : safe;
}

function inertWords(line: string): string {
  let result = "";
  let end = 0;
  for (const match of line.matchAll(CODE_OR_WORD)) {
    const [word, code] = match;
    const isProse = code === undefined && INERT_WORD.test(word) && !ACTIVE_WORD.test(word);
    // Two code spans that touch would be read as one with other bounds.
    const needsSpace = match.index > end || (!isProse && result.endsWith("`"));
    if (needsSpace && result !== "") result += " ";
    result += isProse ? word : codeSpan(code ?? word);
    end = match.index + word.length;
  }
  return result;
}

/** Within a line of ours. */
export const commentLine = (text: string): string => inertWords(shortened(text, LONGEST_LINE));

export const commentCode = (text: string): string => codeSpan(shortened(text, LONGEST_LINE));

function proseLine(line: string): string {
  const words = inertWords(line);
  return words === "" || STARTS_AS_PROSE.test(words) ? words : codeSpan(line.trim());
}

/** As a quotation, so that no line starts with a command to a bot, such as `/approve`. */
export function commentPassage(text: string): string {
  const pieces = shortened(text, LONGEST_PASSAGE).split(FENCED_CODE);
  const blocks = pieces.map((piece, index) => {
    const isCode = index % 2 === 1;
    return isCode ? fenced(piece) : piece.trim().split("\n").map(proseLine).join("\n");
  });
  return quoted(blocks.filter(Boolean).join("\n\n"));
}
