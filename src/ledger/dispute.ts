import type { Dispute, Positions } from "../api/way-forward.ts";
import { describeFinding } from "./describe.ts";
import type { Finding, HistoryEntry, Review } from "./state.ts";

const latestEntry = (
  { history }: Finding,
  actions: readonly HistoryEntry["action"][],
): HistoryEntry | undefined => history.findLast(({ action }) => actions.includes(action));

function reviewerPosition(finding: Finding): Positions["reviewer"] {
  const entry = latestEntry(finding, ["upheld", "repeated", "withdrawn", "resolved"]);
  if (!entry?.text) return null;
  return { text: entry.text, yields: entry.action === "withdrawn" || entry.action === "resolved" };
}

function authorPosition(finding: Finding): Positions["author"] {
  const entry = latestEntry(finding, ["rejected", "fixed"]);
  if (!entry) return null;
  return { action: entry.action, text: entry.text, alternative: entry.alternative || null };
}

const hasResponse = ({ history }: Finding): boolean => history.some(({ by }) => by === "author");

export function disputeOver(review: Review, findings: readonly Finding[]): Dispute {
  const positions = findings.map((finding) => ({
    id: finding.id,
    description: describeFinding(finding),
    reviewer: reviewerPosition(finding),
    author: authorPosition(finding),
  }));
  if (findings.every(hasResponse)) return { positions, generalRejection: null };
  return { positions, generalRejection: review.notes.at(-1)?.changes_rejected || null };
}
