import type { Step } from "../api/vocabulary.ts";
import { allConversations } from "./conversation/turns.ts";
import { settledFindings } from "./standing.ts";
import {
  type Answer,
  DEADLOCK_REJECTIONS,
  type Finding,
  findingById,
  openFindings,
  openQuestions,
  type Review,
  standingAnswers,
} from "./state.ts";

const STALLED_ROUNDS = 3;

export type Reason =
  | "consensus"
  | "accepted"
  | "limit"
  | "deadlock"
  | "question"
  | "absent"
  | "partial"
  | "stalled"
  | "long"
  | "findings";

export const STEP_FOR: Record<Reason, Step> = {
  consensus: "done",
  accepted: "done",
  limit: "arbitrate",
  deadlock: "arbitrate",
  question: "ask_user",
  absent: "checkpoint",
  partial: "checkpoint",
  stalled: "checkpoint",
  long: "checkpoint",
  findings: "continue",
};

/** Whether every conversation has an answer in the latest round that passes `test`, with no finding open. */
function allAnswers(review: Review, test: (answer: Answer) => boolean): boolean {
  const round = review.rounds.at(-1);
  if (!round || review.closed || openFindings(review).length > 0) return false;
  const answers = standingAnswers(round);
  return answers.length === allConversations(round.attempt).length && answers.every(test);
}

export const hasConsensus = (review: Review): boolean =>
  allAnswers(review, ({ approves }) => approves);

export function objectsOnlyToWaived(review: Review, { inFull, objections }: Answer): boolean {
  if (!inFull || objections.length === 0) return false;
  return objections.every((id) => findingById(review, id)?.status === "waived");
}

/** A finding is waived by a standing decision whose reason the user has been asked about. */
function restsOnDoubtedDecision(review: Review): boolean {
  const doubted = openQuestions(review).flatMap(({ challenges }) => challenges ?? []);
  return settledFindings(review).some(({ settled_by }) => doubted.includes(settled_by ?? ""));
}

/** All that stands against the subject is findings that the user waived. */
export function isAcceptedByUser(review: Review): boolean {
  if (hasConsensus(review) || restsOnDoubtedDecision(review)) return false;
  return allAnswers(review, (answer) => answer.approves || objectsOnlyToWaived(review, answer));
}

export const deadlockedFindings = (review: Review): Finding[] =>
  openFindings(review).filter(({ failedRejections }) => failedRejections >= DEADLOCK_REJECTIONS);

export const isAtLimit = (review: Review, maxRounds: number | null): boolean =>
  maxRounds !== null && (review.rounds.at(-1)?.number ?? 0) >= maxRounds;

/** Why the next step is what it is. The first reason that fits wins. */
export function reasonForStep(review: Review): Reason {
  const round = review.rounds.at(-1);
  const limit = review.settings.max_rounds;
  if (!round) return "findings";
  if (hasConsensus(review)) return "consensus";
  if (isAcceptedByUser(review)) return "accepted";
  if (isAtLimit(review, limit)) return "limit";
  if (deadlockedFindings(review).length > 0) return "deadlock";
  if (openQuestions(review).length > 0) return "question";
  if (round.absent.length > 0) return "absent";
  if (round.answers.some(({ inFull }) => !inFull)) return "partial";
  if (round.stalled >= STALLED_ROUNDS) return "stalled";
  if (limit === null && round.number % round.attempt.checkpoint_every === 0) return "long";
  return "findings";
}

/** Of the latest round that counts, with the decisions made since. */
export const nextStep = (review: Review): Step => STEP_FOR[reasonForStep(review)];

export function needsUser(review: Review): boolean {
  const step = nextStep(review);
  return step === "done" ? openQuestions(review).length > 0 : step !== "continue";
}
