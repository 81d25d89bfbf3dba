// The ledger, the author's words and the user's decisions, as a reviewer is told them.

import { type Demand, type Reading, wordsOf } from "../answer/schema.ts";
import { LISTED_OMISSIONS } from "../api/limits.ts";
import type { Omission } from "../api/subject.ts";
import { describeFinding, placeOf } from "../ledger/describe.ts";
import type { Decision, Notes } from "../ledger/events.ts";
import type { MinorDefect } from "../ledger/outcome.ts";
import { reachesOtherPart, type Speaker } from "../ledger/rules/assign-findings.ts";
import type { Draft } from "../ledger/rules/drafts.ts";
import { type Finding, findingById, type HistoryEntry, type Review } from "../ledger/state.ts";

/** Keeps the prompt of a long review from growing with every round. */
const RECALLED_EXCHANGES = 5;

// Indented, a text's later lines cannot pass for another speaker's.
export const indented = (text: string): string => text.replaceAll(/\r\n?|\n/g, "\n    ");

function exchange({ round, by, action, text, alternative }: HistoryEntry): string {
  const speaker = by === "author" || by === "user" ? by : "reviewer";
  const words = [text, alternative && `Alternative: ${alternative}`].filter(Boolean).join("\n");
  return `  round ${round}, ${speaker}, ${action}${words && `: ${indented(words)}`}`;
}

const inheritedLine = ({ history }: Finding): string =>
  `  raised in an earlier review, against work that round ${history[0]?.round} holds unchanged`;

const OTHER_PART_LINE =
  "  another part holds its file, or a piece of it, so the code may show only in a look-up";

export function recallOpen(speaker: Speaker, findings: readonly Finding[]): string {
  const recall = (finding: Finding): string[] => [
    indented(describeFinding(finding)),
    ...(finding.quote ? [`  quote: ${indented(finding.quote)}`] : []),
    ...(finding.inherited_from ? [inheritedLine(finding)] : []),
    ...(reachesOtherPart(speaker, finding) ? [OTHER_PART_LINE] : []),
    ...finding.history.slice(1).slice(-RECALLED_EXCHANGES).map(exchange),
  ];
  return findings.map((finding) => recall(finding).join("\n")).join("\n\n");
}

export const recallClosed = (findings: readonly Finding[]): string =>
  findings
    .map(({ id, status, title, history }) => {
      const why = status === "withdrawn" ? history.slice(-2).map(exchange) : [];
      return [`${id} (${status}): ${indented(title)}`, ...why].join("\n");
    })
    .join("\n");

export function recallNotes(notes: readonly (Notes & { round: number })[]): string {
  const lines: string[] = [];
  for (const { round, changes_made, changes_rejected } of notes) {
    if (changes_made) lines.push(`Changed for round ${round}: ${indented(changes_made)}`);
    if (changes_rejected) lines.push(`Declined for round ${round}: ${indented(changes_rejected)}`);
  }
  return lines.join("\n");
}

function headline(id: string, point: Pick<Demand, "file" | "line" | "title">): string {
  const head = `${id} ${placeOf(point)}`.trim();
  return indented(`${head}: ${point.title}`);
}

export const recallMinor = (defects: readonly MinorDefect[]): string =>
  defects.map((defect) => headline(defect.id, defect)).join("\n");

export const recallUnchecked = (points: readonly string[]): string =>
  points.map((point) => `- ${indented(point)}`).join("\n");

export const recallDrafts = (drafts: readonly Draft[]): string =>
  drafts.map(({ id, demand }) => headline(id, { ...demand, title: wordsOf(demand) })).join("\n");

const RULING_VERBS = { waive: "waives this", fix: "orders this fixed" };

export function recallDecisions(review: Review, decisions: readonly Decision[]): string {
  const recall = ({ id, answer, ruling, relayed }: Decision): string => {
    const finding = findingById(review, id);
    const about = finding
      ? describeFinding(finding)
      : `${id}: ${review.questions.find((each) => each.id === id)?.text}`;
    const inContext = relayed && answer === review.settings.context;
    const words = inContext ? "see the context" : answer;
    let sentence = `The user ${ruling ? RULING_VERBS[ruling] : "answers"}`;
    if (relayed) sentence += ", as the author relays it";
    if (words) sentence += `: ${indented(words)}`;
    return `${indented(about)}\n  ${sentence}`;
  };
  return decisions.map(recall).join("\n\n");
}

export function recallOmitted(omitted: readonly Omission[]): string {
  const lines = omitted
    .slice(0, LISTED_OMISSIONS)
    .map(({ file, reason }) => `${JSON.stringify(file)}: ${reason}`);
  const more = omitted.length - lines.length;
  return [...lines, ...(more > 0 ? [`and ${more} more`] : [])].join("\n");
}

/** An answer in the shape in which it was asked for, without what Clonst added to it. */
export function recallAnswer(reading: Reading): string {
  const { defect, unread_objection: _words, ...answer } = reading;
  const asStated = ({ anchored: _anchored, excerpt: _excerpt, ...demand }: Demand): object =>
    demand;
  return JSON.stringify({
    ...answer,
    required_changes: answer.required_changes.map(asStated),
    minor_defects: answer.minor_defects.map(asStated),
    verdict: defect === null ? answer.verdict : undefined,
  });
}
