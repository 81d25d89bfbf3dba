// Findings and questions as the reports tell them.

import { FINDING_STATUSES } from "../api/vocabulary.ts";
import { groupedByPlace } from "../ledger/describe.ts";
import type { Decision } from "../ledger/events.ts";
import type { MinorDefect } from "../ledger/outcome.ts";
import { type Finding, type HistoryEntry, type Review } from "../ledger/state.ts";
import { act, type Passage, passage } from "./passage.ts";

const ACTIONS: Record<HistoryEntry["action"], string> = {
  raised: "raised it",
  repeated: "raised it again",
  upheld: "upheld it",
  resolved: "ruled it resolved",
  withdrawn: "withdrew it",
  fixed: "declared it fixed",
  rejected: "rejected it",
  fix: "ordered the fix",
  waive: "waived it",
  reopened: "opened it again",
};

/** A finding or a minor defect. */
export type Point = Finding | MinorDefect;

export const QUOTE_NOT_FOUND = "quote not found";

/** Open ones first, and those at one place together. */
export const orderedFindings = ({ findings }: Review): Finding[] =>
  FINDING_STATUSES.flatMap((status) =>
    groupedByPlace(findings.filter((finding) => finding.status === status)),
  );

export function tally({ findings }: Review): string {
  const counts = FINDING_STATUSES.flatMap((status) => {
    const count = findings.filter((finding) => finding.status === status).length;
    return count > 0 ? [`${count} ${status}`] : [];
  });
  return counts.join(", ");
}

export function toldEntry({ rounds }: Review, { id }: Finding, entry: HistoryEntry): Passage[] {
  const { round, by, action, text, alternative } = entry;
  const last = rounds.at(-1)?.number ?? 0;
  // A waiver can end a review, and then the round that it was meant for never takes place.
  const when = round > last ? `After round ${last}` : `Round ${round}`;
  return [
    act(`${when}: ${by} ${ACTIONS[action]}`, text, id),
    ...passage("Alternative offered", alternative),
  ];
}

/** All that happened after the finding was raised. */
export const historyOf = (review: Review, finding: Finding): Passage[] =>
  finding.history.slice(1).flatMap((entry) => toldEntry(review, finding, entry));

const RULINGS = { fix: "must be fixed", waive: "waived" };

export function toldDecision({ id, answer, ruling, relayed }: Decision): Passage {
  const what = ruling === null ? "answered" : RULINGS[ruling];
  const how = relayed ? ", relayed by the author" : "";
  return act(`${id} ${what}${how}`, answer, id);
}

export interface CodeLine {
  /** Null where the quote was not found. */
  number: number | null;
  text: string;
  quoted: boolean;
}

/** The quoted lines with those around them, or the bare quote where it was not found. */
export function quotedCode({ excerpt, line, quote }: Point): CodeLine[] {
  if (!excerpt) {
    return quote ? quote.split(/\r?\n/).map((text) => ({ number: null, text, quoted: false })) : [];
  }
  const first = line ?? excerpt.first_line;
  return excerpt.lines.map((text, index) => {
    const number = excerpt.first_line + index;
    return {
      number,
      text: text.replace(/\r$/, ""),
      quoted: number >= first && number < first + excerpt.quoted_lines,
    };
  });
}

/** Each line behind its number, the quoted ones marked. */
export function gutterOf(lines: readonly CodeLine[], { number, quoted }: CodeLine): string {
  const width = String(lines.at(-1)?.number).length;
  return number === null ? "" : `${quoted ? ">" : " "} ${String(number).padStart(width)} | `;
}
