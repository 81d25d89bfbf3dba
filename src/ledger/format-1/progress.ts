// Format 1, frozen: where a round left the review.

import type { Step } from "../../api/vocabulary.ts";
import {
  type Answer,
  findingById,
  openFindings,
  openQuestions,
  type Review,
  type Round,
  standingAnswers,
} from "../state.ts";
import { REJECTIONS_TO_DEADLOCK } from "./closings.ts";

function everySeat(review: Review, round: Round, passes: (answer: Answer) => boolean): boolean {
  if (review.closed || round.openFindings > 0) return false;
  return standingAnswers(round).filter(passes).length === round.attempt.panel.length;
}

function objectsOnlyToWaived(review: Review, { inFull, objections }: Answer): boolean {
  const statuses = objections.map((id) => findingById(review, id)?.status);
  return inFull && statuses.length > 0 && statuses.every((status) => status === "waived");
}

function stepAfter(review: Review, round: Round): Step {
  const lets = (answer: Answer): boolean => answer.approves || objectsOnlyToWaived(review, answer);
  if (everySeat(review, round, lets)) return "done";

  const limit = review.settings.max_rounds;
  if (limit !== null && round.number >= limit) return "arbitrate";
  const rejections = openFindings(review).map((finding) => finding.failedRejections);
  if (rejections.some((count) => count >= REJECTIONS_TO_DEADLOCK)) return "arbitrate";
  if (openQuestions(review).length > 0) return "ask_user";

  if (round.absent.length > 0 || round.answers.some(({ inFull }) => !inFull)) return "checkpoint";
  if (round.stalled >= 3) return "checkpoint";
  const isDue = limit === null && round.number % round.attempt.checkpoint_every === 0;
  return isDue ? "checkpoint" : "continue";
}

export function replayProgress(review: Review, round: Round): void {
  const previous = review.rounds.at(-2);
  round.openFindings = openFindings(review).length;
  round.stalled = 0;
  if (previous && round.openFindings >= previous.openFindings) {
    round.stalled = 1 + (previous.step === "checkpoint" ? 0 : previous.stalled);
  }
  round.consensus = everySeat(review, round, ({ approves }) => approves);
  round.step = stepAfter(review, round);
}
