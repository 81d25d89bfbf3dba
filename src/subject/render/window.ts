// The stretch of two long texts in which they differ. Splitting all of a long text into lines takes many times its size.

interface Window {
  before: string;
  after: string;
  /** How many lines, the same in both texts, lie above it. */
  linesAbove: number;
}

const BLOCK = 4096;

/** How many characters the texts share at one end, in whole blocks, and at most `most`. */
function sharedLength(isSameBlock: (offset: number) => boolean, most: number): number {
  let length = 0;
  while (length + BLOCK <= most && isSameBlock(length)) length += BLOCK;
  return length;
}

const blockFromStart = (text: string, offset: number): string => text.slice(offset, offset + BLOCK);
const blockFromEnd = (text: string, offset: number): string =>
  text.slice(text.length - offset - BLOCK, text.length - offset);

/** The start of the line that lies `lines` above the one at `offset`. */
function startAbove(text: string, offset: number, lines: number): number {
  let lineEnd = offset;
  for (let count = 0; count <= lines; count++) {
    lineEnd = text.lastIndexOf("\n", lineEnd - 1);
    if (lineEnd <= 0) return 0;
  }
  return lineEnd + 1;
}

/** The end of the line that lies `lines` below the one at `offset`. */
function endBelow(text: string, offset: number, lines: number): number {
  let end = offset;
  for (let count = 0; count <= lines; count++) {
    end = text.indexOf("\n", end) + 1;
    if (end === 0) return text.length;
  }
  return end;
}

function linesBefore(text: string, offset: number): number {
  let lines = 0;
  for (let start = 0; start < offset; start = text.indexOf("\n", start) + 1) lines++;
  return lines;
}

/** Keeps at least `margin` unchanged lines on each side, where the texts have them. */
export function changedWindow(before: string, after: string, margin: number): Window {
  const shorter = Math.min(before.length, after.length);
  const head = sharedLength(
    (at) => blockFromStart(before, at) === blockFromStart(after, at),
    shorter,
  );
  const tail = sharedLength(
    (at) => blockFromEnd(before, at) === blockFromEnd(after, at),
    shorter - head,
  );
  const start = startAbove(before, head, margin);
  const below = before.length - endBelow(before, before.length - tail, margin);
  return {
    before: before.slice(start, before.length - below),
    after: after.slice(start, after.length - below),
    linesAbove: linesBefore(before, start),
  };
}
