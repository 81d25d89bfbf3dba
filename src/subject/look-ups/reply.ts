// The reply to one request, which can be written out in more or less room.

import type { ReadFile } from "./readable-files.ts";

export interface Written {
  /** What was asked and what came of it, in one line. */
  summary: string;
  body: string;
  /** The files of which the body shows text. */
  shown: ReadFile[];
}

/** `room` is the most bytes that the body may take. */
export type Reply = (room: number) => Written;

export const bytesOf = (text: string): number => Buffer.byteLength(text);

export const linesOf = (text: string): string[] =>
  text === "" ? [] : text.replace(/\n$/, "").split("\n");

/** The first of `rows` that fit in `room`, each with its line end. */
export function rowsThatFit(rows: Iterable<string>, room: number): string[] {
  const fitting: string[] = [];
  let left = room;
  for (const row of rows) {
    left -= bytesOf(row) + 1;
    if (left < 0) break;
    fitting.push(`${row}\n`);
  }
  return fitting;
}

/** A reply that shows no file. */
export const plainReply =
  (summary: string, ...advice: string[]): Reply =>
  (room) => ({ summary, body: rowsThatFit(advice, room).join(""), shown: [] });

/**
 * A line with its number. Of a long line, only `width` characters are shown: those around `wanted`,
 * or the first.
 */
export function numberedLine(number: number, line: string, width: number, wanted = ""): string {
  if (line.length <= width) return `${number}: ${line}`;
  const start = Math.max(0, line.indexOf(wanted) - Math.floor(width / 3));
  const piece = Buffer.from(line.slice(start, start + width)).toString();
  return `${number}: ${start > 0 ? "…" : ""}${piece}… [cut from ${line.length} characters]`;
}

/** Each reply gets an equal share of `total`. What a short reply leaves goes to the longer ones. */
export function writeInFairShares(replies: readonly Reply[], total: number): Written[] {
  const written = replies.map((reply) => reply(total));
  const needs = replies.map((reply, at) => ({ reply, at, need: bytesOf(written[at]?.body ?? "") }));
  needs.sort((one, other) => one.need - other.need);
  let left = total;
  for (const [done, { reply, at }] of needs.entries()) {
    const fitted = reply(Math.floor(left / (replies.length - done)));
    written[at] = fitted;
    left -= bytesOf(fitted.body);
  }
  return written;
}
