// Which findings a round closes, and which it brings closer to the user.
import {
  type Answer,
  type Finding,
  openFindings,
  type Review,
  type Round,
  standingAnswers,
} from "./state.ts";

export const DEADLOCK_REJECTIONS = 2;

type Closing = "resolved" | "withdrawn";

/** A silent or unclear reviewer may just have forgotten, and doubt must never close a finding. */
function closingRuling(finding: Finding, answers: readonly Answer[]): Closing | null {
  const rulings = finding.judges.map((seat) => {
    const answer = answers.find((each) => each.seat === seat);
    if (!answer || answer.reading.defect !== null || answer.objections.includes(finding.id)) {
      return undefined;
    }
    return answer.reading.rulings.findLast(({ id }) => id === finding.id)?.ruling;
  });
  if (rulings.some((ruling) => ruling === undefined || ruling === "upheld")) return null;
  return rulings.includes("resolved") ? "resolved" : "withdrawn";
}

/** The user's order to fix it, where that is their last word on it. */
export function fixOrder({ history }: Finding): Finding["history"][number] | undefined {
  const last = history.findLast(({ by }) => by === "user");
  return last?.action === "fix" ? last : undefined;
}

/** The user ordered a fix, and the two models are about to close the finding without one. */
function overrulesUser(
  review: Review,
  round: Round,
  finding: Finding,
  closing: Closing,
  rejected: boolean,
): boolean {
  const order = fixOrder(finding);
  if (!order) return false;
  const { snapshot, settings } = round.attempt;
  const ruledOn = review.rounds.findLast(({ number }) => number < order.round);
  // With the project open, the fix may lie outside the subject.
  const mayBeElsewhere = settings.project_path !== null && closing === "resolved" && !rejected;
  const unchanged =
    ruledOn?.attempt.snapshot.subject_hash === snapshot.subject_hash && !mayBeElsewhere;
  return unchanged || (rejected && closing === "withdrawn");
}

/** `fresh` are the answers that have just arrived: in a retry, not all of the round's. */
export function settleFindings(review: Review, round: Round, fresh: readonly Answer[]): void {
  const responses = round.notes.flatMap((notes) => notes.responses);
  for (const finding of openFindings(review)) {
    if (!fresh.some(({ seat }) => finding.judges.includes(seat))) continue;
    const rejected = responses.findLast(({ id }) => id === finding.id)?.action === "rejected";
    const closing = closingRuling(finding, standingAnswers(round));
    const objectors = round.answers.filter(({ objections }) => objections.includes(finding.id));
    if (closing && overrulesUser(review, round, finding, closing, rejected)) {
      finding.failedRejections = DEADLOCK_REJECTIONS;
    } else if (closing) Object.assign(finding, { status: closing, failedRejections: 0 });
    else if (rejected && objectors.length > 0 && objectors.every((each) => fresh.includes(each))) {
      finding.failedRejections++;
    }
  }
}
