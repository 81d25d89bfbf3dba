// Finding a quote in a text, as a model writes it: re-indented, re-wrapped, with diff signs or line numbers, or cut by "...".

export interface Match {
  /** From 1. */
  line: number;
  count: number;
}

const MOST_MATCHES = 1000;
const LONGEST_GAP = 4000;
const ELLIPSIS = /\.{3}|…/;

const squeeze = (text: string): string =>
  text.replace(/\s+/g, "").replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

/** The ways to read a quote, the most literal first. Each is pieces that must follow one another. */
export function readingsOf(quote: string): string[][] {
  const bare = quote.trim().replace(/^```.*\n([^]*)\n```$|^`([^`]+)`$/, "$1$2");
  const lines = bare.split("\n").filter((line) => !/^(@@ |\\ No newline)/.test(line));
  const without = (sign: string): string =>
    lines.flatMap((line) => (line.startsWith(sign) ? [] : line.replace(/^[+-]/, ""))).join("");
  const unnumbered = lines.map((line) => line.replace(/^\s*\d+(?:\s?[:|→]|\t)/, "")).join("");
  const texts = [
    ...new Set([quote, bare, without("-"), without("+"), unnumbered].map(squeeze)),
  ].filter(Boolean);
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
  let length = 0;
  const ends = lines.map((line) => (length += line.length));
  return ([first = "", ...rest]) => {
    const matches: Match[] = [];
    let line = 0;
    let at = packed.indexOf(first);
    for (let tries = 0; at !== -1 && tries < MOST_MATCHES; tries++) {
      while ((ends[line] ?? Infinity) <= at) line++;
      const end = endOf(packed, rest, at + first.length);
      let last = line;
      while (end !== null && (ends[last] ?? Infinity) < end) last++;
      if (end !== null) matches.push({ line: line + 1, count: last - line + 1 });
      at = packed.indexOf(first, ends[line]);
    }
    return matches;
  };
}

function endOf(packed: string, pieces: readonly string[], from: number): number | null {
  let end = from;
  for (const piece of pieces) {
    const gap = packed.slice(end, end + LONGEST_GAP + piece.length).indexOf(piece);
    if (gap === -1) return null;
    end += gap + piece.length;
  }
  return end;
}
