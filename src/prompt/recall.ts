// The ledger, the author's words and the user's decisions, as a reviewer is told them.

import type { Reading } from "../answer/schema.ts";
import { LISTED_OMISSIONS } from "../api/limits.ts";
import type { Omission } from "../api/subject.ts";
import { describeFinding } from "../ledger/describe.ts";
import type { Decision, Notes } from "../ledger/events.ts";
import { type Finding, findingById, type HistoryEntry, type Review } from "../ledger/state.ts";

/** Keeps the prompt of a long review from growing with every round. */
const RECALLED_EXCHANGES = 5;

// Indented, a text's later lines cannot pass for another speaker's.
const indented = (text: string): string => text.replaceAll(/\r\n?|\n/g, "\n    ");

function exchange({ round, by, action, text, alternative }: HistoryEntry): string {
  const speaker = by === "author" || by === "user" ? by : "reviewer";
  const words = [text, alternative && `Alternative: ${alternative}`].filter(Boolean).join("\n");
  return `  round ${round}, ${speaker}, ${action}${words && `: ${indented(words)}`}`;
}

const inheritedLine = ({ history }: Finding): string =>
  `  raised in an earlier review, against work that round ${history[0]?.round} holds unchanged`;

export function recallOpen(findings: readonly Finding[]): string {
  const recall = (finding: Finding): string[] => [
    indented(describeFinding(finding)),
    ...(finding.quote ? [`  quote: ${indented(finding.quote)}`] : []),
    ...(finding.inherited_from ? [inheritedLine(finding)] : []),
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

export const recallNotes = (notes: readonly Notes[]): string =>
  notes
    .flatMap(({ changes_made, changes_rejected }) => [
      changes_made && `Changed: ${indented(changes_made)}`,
      changes_rejected && `Declined: ${indented(changes_rejected)}`,
    ])
    .filter(Boolean)
    .join("\n");

export function recallDecisions(review: Review, decisions: readonly Decision[]): string {
  const recall = ({ id, answer, ruling, relayed }: Decision): string => {
    const finding = findingById(review, id);
    const about = finding
      ? describeFinding(finding)
      : `${id}: ${review.questions.find((each) => each.id === id)?.text}`;
    const inContext = relayed && answer === review.settings.context;
    const verb =
      ruling === "waive" ? "waives this" : ruling === "fix" ? "orders this fixed" : "answers";
    const words = inContext ? "see the context" : answer;
    return `${indented(about)}\n  The user ${verb}${relayed ? ", as the author relays it" : ""}${words && `: ${indented(words)}`}`;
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

export function recallAnswer({ defect, required_changes, ...rest }: Reading): string {
  const demands = required_changes.map(
    ({ anchored: _anchored, excerpt: _excerpt, ...demand }) => demand,
  );
  return JSON.stringify({
    ...rest,
    required_changes: demands,
    verdict: defect === null ? rest.verdict : undefined,
  });
}
