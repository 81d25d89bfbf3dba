// Finds where JSON objects lie in a text, in one pass and with no recursion.

export interface Span {
  start: number;
  end: number;
  text: string;
  depth: number;
}

/** The outermost `{ … }` spans that open like a JSON object. The last may be cut off. */
export function objectSpans(message: string): Span[] {
  const spans: Span[] = [];
  const opening = /\{\s{0,200}(?:["'“]|\w{1,40}\s?:)/g;
  for (let match = opening.exec(message); match; match = opening.exec(message)) {
    const start = match.index;
    const { end, depth } = scanObject(message, start);
    spans.push({ start, end, text: message.slice(start, end), depth });
    opening.lastIndex = end;
  }
  return spans;
}

/** The words around the objects. */
export function proseIn(message: string): string {
  const pieces: string[] = [];
  let position = 0;
  for (const { start, end } of objectSpans(message)) {
    pieces.push(message.slice(position, start));
    position = end;
  }
  return [...pieces, message.slice(position)].join("\n");
}

/** The position of the quote mark that ends the string which starts at `start`. */
function endOfString(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length && text[at] !== '"') at += text[at] === "\\" ? 2 : 1;
  return at;
}

/** Where the object at `start` ends, and how deeply it is nested. */
export function scanObject(text: string, start: number): { end: number; depth: number } {
  let open = 0;
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const char = text[at];
    if (char === '"') {
      at = endOfString(text, at);
    } else if (char === "{" || char === "[") {
      open += 1;
      depth = Math.max(depth, open);
    } else if (char === "}" || char === "]") {
      open -= 1;
      if (open === 0) return { end: at + 1, depth };
    }
  }
  return { end: text.length, depth };
}
