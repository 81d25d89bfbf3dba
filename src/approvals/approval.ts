// Who gave an approval, and on what terms.

import type { Review, Round } from "../ledger/state.ts";

interface Approver {
  reviewer: string | null;
  model: string | null;
}

export interface Approval {
  reviewers: Approver[];
  /** The day in UTC, such as 2026-03-01. */
  date: string;
  /** How many findings the user waived. */
  waivers: number;
  /** Whether it is known from a git note, and not from a review in this home. */
  isNoted: boolean;
}

function withoutRepeats(approvers: readonly Approver[]): Approver[] {
  return [...new Map(approvers.map((each) => [JSON.stringify(each), each])).values()];
}

export function approvalIn(review: Review, round: Round): Approval {
  const answers = [...round.answers, ...round.carried];
  const waived = review.findings.filter(
    ({ status, history }) => status === "waived" && (history[0]?.round ?? 0) <= round.number,
  );
  return {
    reviewers: withoutRepeats(answers.map(({ reviewer, model }) => ({ reviewer, model }))),
    date: round.finishedAt.slice(0, 10),
    waivers: waived.length,
    isNoted: false,
  };
}

/** The approvals of a chain's steps, as one. Steps that one round approved share their object. */
export function joinApprovals(ofSteps: readonly Approval[]): Approval {
  const approvals = [...new Set(ofSteps)];
  const dates = approvals.map(({ date }) => date).toSorted();
  return {
    reviewers: withoutRepeats(approvals.flatMap(({ reviewers }) => reviewers)),
    date: dates.at(-1) ?? "",
    waivers: approvals.reduce((sum, { waivers }) => sum + waivers, 0),
    isNoted: approvals.some(({ isNoted }) => isNoted),
  };
}
