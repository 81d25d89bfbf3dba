import { wordsOf } from "../../answer/schema.ts";
import type { ReviewEvent } from "../events.ts";
import type { FindingUpdate } from "../outcome.ts";
import { type Finding, nextRoundNumber, type Review } from "../state.ts";

/** A finding that is open in the review `threadId`. */
export interface ForeignFinding {
  threadId: string;
  finding: Finding;
}

/** Takes over other reviews' findings under this review's own ids. The whole panel rules on them. */
export function inheritedEvent(review: Review, foreign: readonly ForeignFinding[]): ReviewEvent {
  const round = nextRoundNumber(review);
  const findings = foreign.map(({ threadId, finding }, index): FindingUpdate => {
    const { failedRejections: _failedRejections, ...fields } = finding;
    return {
      ...fields,
      id: `F${review.findings.length + index + 1}`,
      status: "open",
      judges: [],
      part: null,
      failed_rejections: 0,
      history: [{ round, by: finding.reviewer, action: "raised", text: wordsOf(finding) }],
      inherited_from: { thread_id: threadId, id: finding.id },
    };
  });
  return { type: "inherited", findings };
}
