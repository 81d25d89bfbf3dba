// The hidden first line by which Clonst knows its comments again, from any machine.

import { comparable } from "../../answer/sameness.ts";
import { type Point, quotedCode } from "../../report/points.ts";
import { sha256 } from "../../text/hash.ts";

interface Marker {
  /** The thread id of the review that wrote the comment. */
  review: string;
  id: string;
  code: string;
  /** The status that the comment shows, or "outdated". */
  state: string;
}

export interface MarkedText {
  marker: Marker;
  /** The comment as it was first posted. A later post only sets a notice above it. */
  words: string;
}

export const SUMMARY_MARKER = "<!-- clonst:summary -->";
const POINT_MARKER = /^<!-- clonst:point review=(\S+) id=(\S+) code=(\S+) state=(\S+) -->\r?\n/;
const NOTICE = /^> \*\*.*(?:\r?\n)+/;

/** Each review tags redacted values in its own way. */
export const comparableCode = (line: string): string =>
  line.replaceAll(/\[REDACTED[^\]]*\]|\s+/g, "");

/** From the code, since lines move and another review words the same defect in another way. */
export function codeKey(point: Point): string {
  const code = quotedCode(point).find(({ marked }) => marked)?.text ?? "";
  const identity = [point.file, comparableCode(code) || comparable(point.title)];
  return sha256(JSON.stringify(identity)).slice(0, 16);
}

export function markedBody({ marker, words }: MarkedText, notice: string | null): string {
  const { review, id, code, state } = marker;
  const firstLine = `<!-- clonst:point review=${review} id=${id} code=${code} state=${state} -->`;
  return notice === null ? `${firstLine}\n${words}` : `${firstLine}\n> ${notice}\n\n${words}`;
}

export function readMarked(body: string): MarkedText | null {
  const [firstLine, review = "", id = "", code = "", state = ""] = POINT_MARKER.exec(body) ?? [];
  if (firstLine === undefined) return null;
  const words = body.slice(firstLine.length).replace(NOTICE, "");
  return { marker: { review, id, code, state }, words };
}
