import { ids } from "../ledger/describe.ts";
import { deadlockedFindings, type Reason, reasonForStep } from "../ledger/next-step.ts";
import { uncheckedIn } from "../ledger/remaining.ts";
import {
  hasUnreviewedSubmission,
  openFindings,
  openQuestions,
  type Review,
} from "../ledger/state.ts";
import { counted } from "../text/counted.ts";
import { countCritical } from "./ledger.ts";
import { FAILURES } from "./plain-words.ts";

export interface Outcome {
  tone: "good" | "bad" | "waiting" | "neutral";
  title: string;
  detail: string;
  /** The work is not approved, and no round can change that until the user has decided. */
  awaitsUser?: boolean;
}

/** A title such as "Checkpoint" could pass for a success, so the plain fact stands before it. */
export const headlineOf = ({ title, awaitsUser }: Outcome): string =>
  awaitsUser ? `Not approved · ${title}` : title;

export const CAVEAT = "Consensus means that the models agree. It is no proof of correctness.";

function stillOpen(review: Review): string {
  const { length } = openFindings(review);
  if (length === 0) return "No finding is open, but there is no approval.";
  const critical = countCritical(openFindings(review));
  if (length === 1) return `1 ${critical === 1 ? "critical finding" : "finding"} is open.`;
  return `${length} findings are open${critical > 0 ? `, ${critical} of them critical` : ""}.`;
}

const alsoAsked = (review: Review): string =>
  openQuestions(review).length > 0 ? ` Still to be answered: ${ids(openQuestions(review))}.` : "";

function restsOn({ rounds }: Review): string {
  const round = rounds.at(-1);
  const count = round ? uncheckedIn(round).length : 0;
  if (count === 0) return "";
  return ` The approval rests on ${counted(count, "point")} that the reviewer could not verify.`;
}

const checkpoint =
  (why: string) =>
  (review: Review): Outcome => ({
    tone: "waiting",
    title: "Checkpoint",
    awaitsUser: true,
    detail: `${why} ${stillOpen(review)}`,
  });

const OUTCOMES: Record<Reason, (review: Review) => Outcome> = {
  consensus: (review) => ({
    tone: "good",
    title: "Consensus",
    detail: `Approved, with no finding open.${restsOn(review)}${alsoAsked(review)}`,
  }),
  accepted: (review) => ({
    tone: "neutral",
    title: "Accepted by the user",
    detail: `No consensus: the user waived all that stood against the work.${alsoAsked(review)}`,
  }),
  limit: (review) => ({
    tone: "bad",
    title: "Round limit reached",
    awaitsUser: true,
    detail: stillOpen(review) + alsoAsked(review),
  }),
  deadlock: (review) => ({
    tone: "waiting",
    title: "Deadlock",
    awaitsUser: true,
    detail: `Author and reviewer cannot agree, so your ruling is needed on ${ids(deadlockedFindings(review))}. ${stillOpen(review)}${alsoAsked(review)}`,
  }),
  question: (review) => ({
    tone: "waiting",
    title: "Waiting for an answer",
    awaitsUser: true,
    detail: stillOpen(review) + alsoAsked(review),
  }),
  absent: checkpoint("A reviewer did not answer."),
  partial: checkpoint("A reviewer did not answer in full."),
  stalled: checkpoint("The last rounds did not lower the number of open findings."),
  long: checkpoint("Several rounds have brought no consensus."),
  findings: (review) => ({ tone: "bad", title: "Changes needed", detail: stillOpen(review) }),
};

/** Of the latest round that counts, with the decisions made since. */
export const roundOutcome = (review: Review): Outcome => OUTCOMES[reasonForStep(review)](review);

export const hasUnansweredWork = (review: Review): boolean =>
  review.rounds.length === 0 ||
  review.running !== null ||
  review.failure !== null ||
  hasUnreviewedSubmission(review);

export function summaryTitle({ summaryRound, rounds }: Review): string {
  const title = "Summary, sealed by the author";
  const isOutdated = summaryRound < (rounds.at(-1)?.number ?? 0);
  return isOutdated ? `${title} after round ${summaryRound}; later rounds are not in it` : title;
}

export function outcomeOf(review: Review): Outcome {
  const round = review.rounds.at(-1);
  const standing = round ? stillOpen(review) : "No round was completed, so nothing is approved.";
  if (review.closed) return { tone: "neutral", title: "Closed without approval", detail: standing };
  if (!hasUnansweredWork(review)) return roundOutcome(review);
  const { failure, running } = review;
  const hasFailed = failure && failure.kind !== "cancelled" && !running;
  const title = hasFailed ? "Failed" : "Unfinished";
  const cause = hasFailed ? ` The attempt failed: ${FAILURES[failure.kind]}.` : "";
  if (!round) return { tone: "neutral", title, detail: standing + cause };
  const before = roundOutcome(review);
  const detail = `The latest submission has no answer.${cause} As of round ${round.number}: ${before.title}. ${before.detail}`;
  return { tone: "neutral", title, detail };
}
