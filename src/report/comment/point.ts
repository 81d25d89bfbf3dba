// A finding or a minor defect, as a comment on its line.

import type { PublicPoint } from "./digest.ts";
import { commentLine, commentPassage } from "./text.ts";

const CLOSED: Record<Exclude<PublicPoint["status"], "open">, string> = {
  resolved: "**Resolved.**",
  withdrawn: "**Withdrawn by the reviewer.**",
  waived: "**Waived by the user.**",
  fixed: "**Fixed, by the author's word.**",
  declined: "**Declined by the author.**",
};

export const OUTDATED_NOTICE =
  "**Outdated.** This code has changed, and a later review does not raise the point.";

export function pointComment({ id, severity, title, detail }: PublicPoint): string {
  const heading = `**Clonst ${id}, ${severity}:** ${commentLine(title)}`;
  return detail.trim() ? `${heading}\n\n${commentPassage(detail)}` : heading;
}

/** Of a comment that `pointComment` wrote. */
export const titleIn = (comment: string): string | undefined =>
  /^\*\*Clonst \w+, \w+:\*\* (.*)/.exec(comment)?.[1];

/** One line, to stand above the comment. Null while the point is open. */
export function closingNotice({ status, ruling }: PublicPoint): string | null {
  return status === "open" ? null : `${CLOSED[status]} ${commentLine(ruling)}`.trimEnd();
}
