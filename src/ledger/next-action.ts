// What the author is told after a round: the next step alone, and the call that follows it.
import { describeFinding, ids } from "./describe.ts";
import { deadlockedFindings, type Reason, reasonForStep } from "./next-step.ts";
import { fixOrder } from "./settle-findings.ts";
import {
  type Finding,
  hasUnreviewedSubmission,
  type HistoryEntry,
  openFindings,
  openQuestions,
  type Review,
  type Round,
} from "./state.ts";

const seats = (items: readonly { seat: string }[]): string =>
  items.map(({ seat }) => seat).join(", ");
const CLOSE = "Give the user a short summary and seal it with clonst_report_summary.";

function positionsOn(finding: Finding): string {
  const latest = (...actions: HistoryEntry["action"][]): HistoryEntry | undefined =>
    finding.history.findLast(({ action }) => actions.includes(action));
  const [reviewer, author] = [
    latest("upheld", "repeated", "withdrawn", "resolved"),
    latest("rejected", "fixed"),
  ];
  const yields = reviewer?.action === "withdrawn" || reviewer?.action === "resolved";
  const overruled = yields ? " (would close it without the fix that the user ordered)" : "";
  return [
    describeFinding(finding),
    reviewer?.text && `  Reviewer${overruled}: ${reviewer.text}`,
    author && `  Author (${author.action}): ${author.text}`,
    author?.alternative && `  Author's alternative: ${author.alternative}`,
  ]
    .filter(Boolean)
    .join("\n");
}

function positions(review: Review, findings: readonly Finding[]): string {
  const unanswered = findings.some(({ history }) => !history.some(({ by }) => by === "author"));
  const rejected = unanswered && review.notes.at(-1)?.changes_rejected;
  return [...findings.map(positionsOn), ...(rejected ? [`Author: ${rejected}`] : [])]
    .map((text) => `\n${text}`)
    .join("");
}

const revised = (review: Review): string =>
  review.settings.content ? "thread_id, the whole revised content" : "thread_id";

function goOn(review: Review): string {
  const open = openFindings(review);
  const [ordered, free] = [open.filter(fixOrder), open.filter((finding) => !fixOrder(finding))];
  const tasks = [
    ordered.length > 0 && `Fix ${ids(ordered)}, as the user ordered. `,
    free.length > 0 && `Check ${ids(free)}; fix or reject with a reason. `,
  ];
  return open.length > 0
    ? `${tasks.filter(Boolean).join("")}Then call clonst_review with ${revised(review)} and responses.`
    : `No finding is open, but there is no approval. Call clonst_review with ${revised(review)} and changes_made, saying what is settled.`;
}

const askQuestions = (review: Review): string =>
  `Put ${ids(openQuestions(review))} to the user word for word, and change nothing until they answer. ` +
  `Apply the answer, then call clonst_review with ${revised(review)} and decisions: [{id, answer}], in their words.`;

const alsoAsk = (review: Review): string =>
  openQuestions(review).length > 0
    ? ` Also put ${ids(openQuestions(review))} to them word for word, for decisions.`
    : "";

/** What the user must settle before another round. */
export function pendingDecisionText(review: Review): string {
  const deadlocked = deadlockedFindings(review);
  if (deadlocked.length === 0) return askQuestions(review);
  return (
    `Deadlock on ${ids(deadlocked)}. Show the user both positions and let them rule.${alsoAsk(review)} Make any fix that they order, ` +
    `then call clonst_review with ${revised(review)} and decisions: [{id, ruling: "fix" or "waive", answer}].${positions(review, deadlocked)}`
  );
}

export function roundLimitText(review: Review): string {
  const open = openFindings(review);
  const waive =
    open.length > 0 ? `, waive findings (decisions: [{id, ruling: "waive", answer}])` : "";
  const absent = review.rounds.at(-1)?.absent ?? [];
  const retry = absent.length > 0 ? `, retry ${seats(absent)} (thread_id alone)` : "";
  return (
    `Show the user where things stand and let them choose: allow more rounds (revise, then call clonst_review with ${revised(review)}, responses and a higher max_rounds)` +
    `${waive}${retry}, or stop unapproved.${alsoAsk(review)}${positions(review, open)}`
  );
}

function shortfall({ answers }: Round): string {
  const reasons = answers
    .filter(({ inFull }) => !inFull)
    .map(({ reviewer, reading: { blocked_by, defect } }) => {
      if (blocked_by) return `${reviewer} could not finish the review: ${blocked_by}`;
      return `${reviewer}'s answer ${defect ? "could not be read cleanly" : "contradicts itself or skips an open finding"}`;
    });
  return reasons.map((reason) => reason.replace(/\.?$/, ".")).join(" ");
}

const checkpoint = (why: string, then: string): string =>
  `${why} Show the user where things stand and ask whether to go on. If so: ${then}`;

const finish = (review: Review): string =>
  openQuestions(review).length > 0 ? askQuestions(review) : CLOSE;

const TEXTS: Record<Reason, (review: Review, round: Round) => string> = {
  consensus: (review) => `Consensus. ${finish(review)}`,
  accepted: (review) =>
    `No consensus: the user accepted the work by waiving what stood against it. ${finish(review)}`,
  limit: (review) => `max_rounds is reached without consensus. ${roundLimitText(review)}`,
  deadlock: pendingDecisionText,
  question: askQuestions,
  absent: (_, { absent }) =>
    checkpoint(
      absent.map(({ seat, failure }) => `${seat} did not answer (${failure.kind}).`).join(" "),
      `call clonst_review with thread_id alone to ask only ${seats(absent)} again, or, if the user drops it, with the remaining reviewers.`,
    ),
  partial: (review, round) =>
    checkpoint(
      shortfall(round),
      openFindings(review).length > 0
        ? goOn(review)
        : "supply anything it lacked, and call clonst_review with thread_id.",
    ),
  stalled: (review, { stalled }) =>
    checkpoint(`${stalled} rounds in a row did not lower the open findings.`, goOn(review)),
  long: (review, { number }) => checkpoint(`${number} rounds without consensus.`, goOn(review)),
  findings: goOn,
};

/** `repeated` marks a call that brought nothing new and got the stored result. */
export function nextAction(review: Review, round: Round, repeated: boolean): string {
  const reason = reasonForStep(review);
  const isDone = reason === "consensus" || reason === "accepted";
  const needs = isDone
    ? ""
    : " A new round needs a changed subject or context, responses, changes_made, changes_rejected or decisions.";
  // A repeated call has just read the subject and found it as it was reviewed.
  const edited = round.changedSince.length > 0 && !repeated;
  return [
    repeated && `Nothing new, so no reviewer was asked.${needs}`,
    hasUnreviewedSubmission(review) &&
      `A later call brought changes that are unreviewed: this result is for round ${round.number} alone. Call clonst_review with thread_id to go on with them.`,
    edited &&
      "The files in changed_since were edited meanwhile and are unreviewed: a call with thread_id reviews them.",
    !(isDone && hasUnreviewedSubmission(review)) && TEXTS[reason](review, round),
  ]
    .filter(Boolean)
    .join(" ");
}
