// Format 1, frozen: which findings a round closed, and which rejections failed.

import type { Ruling } from "../../answer/schema.ts";
import {
  type Answer,
  type Finding,
  openFindings,
  type Review,
  type Round,
  standingAnswers,
} from "../state.ts";

export const REJECTIONS_TO_DEADLOCK = 2;

function rulingOfSeat(round: Round, seat: string, finding: Finding): Ruling {
  const answer = standingAnswers(round).find((each) => each.seat === seat);
  if (!answer || answer.reading.defect !== null) return "upheld";
  if (answer.objections.includes(finding.id)) return "upheld";
  return answer.reading.rulings.findLast(({ id }) => id === finding.id)?.ruling ?? "upheld";
}

function defiesOrder(
  review: Review,
  { attempt }: Round,
  finding: Finding,
  { resolved, rejected }: { resolved: boolean; rejected: boolean },
): boolean {
  const order = finding.history.findLast(({ by }) => by === "user");
  if (order?.action !== "fix") return false;
  if (rejected && !resolved) return true;
  if (resolved && !rejected && attempt.settings.project_path !== null) return false;
  const ruledOn = review.rounds.findLast(({ number }) => number < order.round);
  return ruledOn?.attempt.snapshot.subject_hash === attempt.snapshot.subject_hash;
}

export function replayClosings(review: Review, round: Round, fresh: readonly Answer[]): void {
  const responses = round.notes.flatMap((notes) => notes.responses);
  for (const finding of openFindings(review)) {
    if (!fresh.some(({ seat }) => finding.judges.includes(seat))) continue;
    const rejected = responses.findLast(({ id }) => id === finding.id)?.action === "rejected";
    const rulings = finding.judges.map((seat) => rulingOfSeat(round, seat, finding));
    const resolved = rulings.includes("resolved");

    if (rulings.includes("upheld")) {
      const objectors = round.answers.filter(({ objections }) => objections.includes(finding.id));
      const justObjected = objectors.length > 0 && objectors.every((each) => fresh.includes(each));
      if (rejected && justObjected) finding.failedRejections += 1;
    } else if (defiesOrder(review, round, finding, { resolved, rejected })) {
      finding.failedRejections = REJECTIONS_TO_DEADLOCK;
    } else {
      finding.failedRejections = 0;
      finding.status = resolved ? "resolved" : "withdrawn";
    }
  }
}
