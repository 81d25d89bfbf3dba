// Ollama wraps words even when it prints to a file. At the margin it moves back over the word that
// it has begun, erases it, starts a new line and prints the word again.

// oxlint-disable-next-line no-control-regex
const WRAP = /(?:\u001B\[(\d{1,3})D)?\u001B\[K\r?\n/g;
/** A shorter line that ends in an erase was not wrapped, but ended. */
const NARROWEST_MARGIN = 20;

/** How many characters `after` repeats from the end of `before`. A character fills 1 or 2 columns. */
function repeatedLength(before: string, after: string, columns: number): number | null {
  for (let length = Math.min(2 * columns, after.length); length >= columns / 2; length--) {
    const repeated = after.slice(0, length);
    const fits = Array.from(repeated).length <= columns;
    if (fits && before.endsWith(repeated)) return length;
  }
  return null;
}

function reachesMargin(before: string): boolean {
  const end = before.slice(-NARROWEST_MARGIN);
  return end.length === NARROWEST_MARGIN && !end.includes("\n");
}

/** Joins wrapped lines again, since a line break inside a JSON string would spoil the answer. */
export function unwrapWords(output: string): string {
  const pieces: string[] = [];
  let position = 0;
  let lineStart = 0;
  for (const wrap of output.matchAll(WRAP)) {
    const columns = Number(wrap[1] ?? 0);
    const before = output.slice(lineStart, wrap.index);
    lineStart = wrap.index + wrap[0].length;
    if (columns === 0 && !reachesMargin(before)) continue;
    const repeated = repeatedLength(before, output.slice(lineStart), columns);
    if (repeated === null) continue;
    // The word is kept where it was printed the second time.
    pieces.push(output.slice(position, wrap.index - repeated));
    position = lineStart;
  }
  return pieces.join("") + output.slice(position);
}
