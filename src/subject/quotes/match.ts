// Finding a quote in a text, as a model writes it: re-indented, re-wrapped, with diff signs or line
// numbers, or cut by "...".

export interface Match {
  /** From 1. */
  line: number;
  count: number;
}

const MOST_MATCHES = 1000;
const LONGEST_GAP = 4000;
const ELLIPSIS = /\.{3}|…/;
const CODE_FENCE = /^```.*\n([^]*)\n```$|^`([^`]+)`$/;
const DIFF_REMARK = /^(@@ |\\ No newline)/;
const LINE_NUMBER = /^\s*\d+(?:\s?[:|→]|\t)/;

const squeeze = (text: string): string =>
  text.replace(/\s+/g, "").replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

/**
 * One side of a quoted diff: the lines without `sign`, and without the other sign in front of them.
 */
function diffWithout(sign: "+" | "-", lines: readonly string[]): string {
  const kept = lines.filter((line) => !line.startsWith(sign));
  return kept.map((line) => line.replace(/^[+-]/, "")).join("");
}

/**
 * The ways to read a quote, the most literal first. Each is pieces that must follow one another.
 */
export function readingsOf(quote: string): string[][] {
  const unfenced = quote.trim().replace(CODE_FENCE, "$1$2");
  const lines = unfenced.split("\n").filter((line) => !DIFF_REMARK.test(line));
  const unnumbered = lines.map((line) => line.replace(LINE_NUMBER, "")).join("");
  const forms = [quote, unfenced, diffWithout("-", lines), diffWithout("+", lines), unnumbered];
  const texts = [...new Set(forms.map(squeeze))].filter((text) => text !== "");
  const cut = texts
    .filter((text) => ELLIPSIS.test(text))
    .map((text) => text.split(ELLIPSIS).filter(Boolean));
  // A few characters around an ellipsis would be found anywhere.
  return [...texts.map((text) => [text]), ...cut.filter((pieces) => pieces.join("").length >= 8)];
}

/** Prepares `text` once, for any number of readings. */
export function searcher(text: string): (pieces: readonly string[]) => Match[] {
  const lines = text.split("\n").map(squeeze);
  const packed = lines.join("");
  const lineEnds: number[] = [];
  for (const line of lines) lineEnds.push((lineEnds.at(-1) ?? 0) + line.length);

  /** The line that holds the character at `offset`, which is not above the line `from`. */
  function lineAt(offset: number, from: number): number {
    let line = from;
    while ((lineEnds[line] ?? Infinity) <= offset) line++;
    return line;
  }

  return (pieces) => {
    const [first = "", ...rest] = pieces;
    const matches: Match[] = [];
    let line = 0;
    let at = packed.indexOf(first);
    for (let tries = 0; at !== -1 && tries < MOST_MATCHES; tries++) {
      line = lineAt(at, line);
      const end = endOf(packed, rest, at + first.length);
      if (end !== null) matches.push({ line: line + 1, count: lineAt(end - 1, line) - line + 1 });
      at = packed.indexOf(first, lineEnds[line]);
    }
    return matches;
  };
}

/** Where the last of `pieces` ends, if each follows the one before closely enough. */
function endOf(packed: string, pieces: readonly string[], from: number): number | null {
  let end = from;
  for (const piece of pieces) {
    const gap = packed.slice(end, end + LONGEST_GAP + piece.length).indexOf(piece);
    if (gap === -1) return null;
    end += gap + piece.length;
  }
  return end;
}
