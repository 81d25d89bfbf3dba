export interface Span {
  text: string;
  depth: number;
}

/** The outermost `{ … }` spans that open like a JSON object. The last may be cut off. One pass, with no recursion. */
export function objectSpans(message: string): Span[] {
  const spans: Span[] = [];
  const opening = /\{\s{0,200}(?:["'“]|\w{1,40}\s?:)/g;
  for (let match = opening.exec(message); match; match = opening.exec(message)) {
    const { end, depth } = scanObject(message, match.index);
    spans.push({ text: message.slice(match.index, end), depth });
    opening.lastIndex = end;
  }
  return spans;
}

export function scanObject(text: string, start: number): { end: number; depth: number } {
  let open = 0;
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const char = text[at];
    if (inString) {
      if (char === "\\") at++;
      else if (char === '"') inString = false;
    } else if (char === '"') inString = true;
    else if (char === "{" || char === "[") depth = Math.max(depth, ++open);
    else if ((char === "}" || char === "]") && --open === 0) return { end: at + 1, depth };
  }
  return { end: text.length, depth };
}
