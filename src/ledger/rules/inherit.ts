import { wordsOf } from "../../answer/schema.ts";
import { listSome } from "../../text/list.ts";
import type { ReviewEvent } from "../events.ts";
import type { FindingUpdate } from "../outcome.ts";
import {
  type Finding,
  fixOrder,
  type HistoryEntry,
  nextRoundNumber,
  openFindings,
  type Review,
} from "../state.ts";

/** A finding that is open in the review `threadId`. */
export interface ForeignFinding {
  threadId: string;
  finding: Finding;
}

const inheritedId = (review: Review, index: number): string =>
  `F${review.findings.length + index + 1}`;

/** The user's order to fix it comes along, or starting again would let two models overrule it. */
function inheritedHistory(finding: Finding, round: number): HistoryEntry[] {
  const history: HistoryEntry[] = [
    { round, by: finding.reviewer, action: "raised", text: wordsOf(finding) },
  ];
  const order = fixOrder(finding);
  if (order) history.push({ ...order, round });
  return history;
}

/** Takes over other reviews' findings under this review's own ids. The whole panel rules on them. */
export function inheritedEvent(review: Review, foreign: readonly ForeignFinding[]): ReviewEvent {
  const round = nextRoundNumber(review);
  const findings = foreign.map(({ threadId, finding }, index): FindingUpdate => {
    const { failedRejections: _failedRejections, ...fields } = finding;
    return {
      ...fields,
      id: inheritedId(review, index),
      status: "open",
      judges: [],
      part: null,
      failed_rejections: 0,
      history: inheritedHistory(finding, round),
      inherited_from: finding.inherited_from ?? { thread_id: threadId, id: finding.id },
    };
  });
  return { type: "inherited", findings };
}

/** Tells the author what `inheritedEvent` does. */
export function inheritanceWarning(review: Review, foreign: readonly ForeignFinding[]): string {
  const names = foreign.map(
    ({ threadId, finding }, index) =>
      `${inheritedId(review, index)} (${finding.id} of review ${threadId})`,
  );
  const what = foreign.length === 1 ? "a finding" : "findings";
  const them = foreign.length === 1 ? "it" : "them";
  return `This same work has ${what} open from before. The reviewer is shown ${them} and must rule on ${them}: ${listSome(names)}.`;
}

/** Findings were taken over for a round that then got no answer. */
export const hasUnshownFindings = (review: Review): boolean =>
  openFindings(review).some(({ history }) => history[0]?.round === nextRoundNumber(review));
