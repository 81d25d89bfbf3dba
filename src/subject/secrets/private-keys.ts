// Only the base64 after a header is replaced, run by run. So a key may be quoted, joined, commented or cut short, and a
// header with no key behind it hides no code.

import type { Span } from "./span.ts";

const HEADER = /-{4,5} ?BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}|Private-Lines: \d+/g;
// Skips the letter of an escape such as `\n`, and takes in the `\/` of JSON.
const RUN = /(?<!\\)[A-Za-z\d+/]+(?:\\\/[A-Za-z\d+/]*){0,200}={0,2}|\[REDACTED(?:-[\da-f]{8})?\]/g;
const FOOTER = /^(?:\\[rn]|[^A-Za-z\d]){0,80}(?:=[A-Za-z\d+/]{4}(?:\\[rn]|[^A-Za-z\d]){0,80})?END /;
/** Room for fields such as `DEK-Info`, or for the code that joins two lines. */
const LONGEST_GAP = 200;

export function findPrivateKeys(text: string): Span[] {
  const spans: Span[] = [];
  const headers = [...text.matchAll(HEADER)];
  for (const [at, header] of headers.entries()) {
    const offset = header.index + header[0].length;
    const rest = text.slice(offset, headers[at + 1]?.index);
    let reached = 0;
    for (const match of rest.matchAll(RUN)) {
      const { index } = match;
      const run = match[0];
      if (index - reached > LONGEST_GAP || run === "END") break;
      const end = index + run.length;
      if (rest[end] === "(") continue;
      const isMarker = run.startsWith("[");
      if (isMarker) {
        reached = end;
        continue;
      }
      // The last line of a key may be short, so the footer behind it decides.
      const mayBeLast = /[^+/]{2}/.test(run) && (reached > 0 || run.length >= 16);
      const isLast = mayBeLast && FOOTER.test(rest.slice(end, end + 200));
      if (!isKeyData(run) && !isLast) continue;
      spans.push({ start: offset + index, end: offset + end, kind: "private key" });
      reached = end;
    }
  }
  return spans;
}

const isKeyData = (run: string): boolean =>
  run.length >= 60 ||
  (run.length >= 24 && /[A-Z]{2}/.test(run) && /[a-z]/.test(run) && /[\d+/=]/.test(run));
