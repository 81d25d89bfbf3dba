// Which findings a round closes, and which it brings closer to the user.

import {
  type Answer,
  DEADLOCK_REJECTIONS,
  type Finding,
  fixOrder,
  type HistoryEntry,
  openFindings,
  type Review,
  type Round,
  standingAnswers,
} from "../state.ts";

type Closing = "resolved" | "withdrawn";

const isByJudge = (answer: Answer, finding: Finding): boolean =>
  finding.judges.includes(answer.seat) && answer.part === finding.part;

/** A silent or unclear reviewer may just have forgotten, and doubt must never close a finding. */
function closingIn(answer: Answer, finding: Finding): Closing | null {
  const { defect, look_up } = answer.reading;
  if (defect !== null || look_up.length > 0) return null;
  const ruling = answer.reading.rulings.findLast(({ id }) => id === finding.id)?.ruling;
  return ruling === "resolved" || ruling === "withdrawn" ? ruling : null;
}

/** A finding closes only where each of its judges closes it. */
function agreedClosing(round: Round, finding: Finding): Closing | null {
  // The reviewer of another part may have met the same defect.
  if (standingAnswers(round).some(({ objections }) => objections.includes(finding.id))) return null;
  const answers = standingAnswers(round).filter((answer) => isByJudge(answer, finding));
  const closings = answers.map((answer) => closingIn(answer, finding));
  if (answers.length < finding.judges.length || closings.includes(null)) return null;
  return closings.includes("resolved") ? "resolved" : "withdrawn";
}

function wasRejected(round: Round, finding: Finding): boolean {
  const responses = round.notes.flatMap((notes) => notes.responses);
  return responses.findLast(({ id }) => id === finding.id)?.action === "rejected";
}

/** The round that shows the work as it was when the user ordered its fix. */
function unfixedRound(review: Review, finding: Finding, order: HistoryEntry): Round | undefined {
  // An order from another review arrives with its finding, in a round on the very same version.
  const isInherited = order.round === finding.history[0]?.round;
  if (isInherited) return review.rounds.find(({ number }) => number === order.round);
  return review.rounds.findLast(({ number }) => number < order.round);
}

/** The user ordered a fix, and the two models are about to close the finding without one. */
function overrulesUser(review: Review, round: Round, finding: Finding, closing: Closing): boolean {
  const order = fixOrder(finding);
  if (!order) return false;
  const rejected = wasRejected(round, finding);
  if (rejected && closing === "withdrawn") return true;

  const { snapshot, settings } = round.attempt;
  const mayBeFixedOutsideSubject = settings.project_path !== null && closing === "resolved";
  if (mayBeFixedOutsideSubject && !rejected) return false;
  const unfixed = unfixedRound(review, finding, order);
  return unfixed?.attempt.snapshot.subject_hash === snapshot.subject_hash;
}

/** A rejection fails once in a round, however often an absent reviewer is then asked again. */
function rejectionFailed(round: Round, finding: Finding, arrived: readonly Answer[]): boolean {
  if (!wasRejected(round, finding)) return false;
  const objectors = round.answers.filter(({ objections }) => objections.includes(finding.id));
  return objectors.length > 0 && objectors.every((answer) => arrived.includes(answer));
}

/** `arrived` are the answers of this attempt. In a retry, the round holds earlier ones too. */
export function closeFindings(review: Review, round: Round, arrived: readonly Answer[]): void {
  for (const finding of openFindings(review)) {
    if (!arrived.some((answer) => isByJudge(answer, finding))) continue;
    const closing = agreedClosing(round, finding);
    if (closing === null) {
      if (rejectionFailed(round, finding, arrived)) finding.failedRejections += 1;
    } else if (overrulesUser(review, round, finding, closing)) {
      finding.failedRejections = DEADLOCK_REJECTIONS;
    } else {
      finding.status = closing;
      finding.failedRejections = 0;
    }
  }
}
