import { withHint } from "../api/error.ts";
import { LISTED_OMISSIONS } from "../api/limits.ts";
import type { ReviewResult } from "../api/result-schema.ts";
import { describeOpenFinding, groupedByPlace } from "../ledger/describe.ts";
import { nextAction } from "../ledger/next-action.ts";
import { hasConsensus, isAcceptedByUser, needsUser, nextStep } from "../ledger/next-step.ts";
import {
  type Answer,
  openFindings,
  openQuestions,
  type Review,
  type Round,
  standingAnswers,
} from "../ledger/state.ts";
import { costOf } from "../ledger/totals.ts";

/** What a result holds that the journal does not. */
export interface Delivery extends Pick<
  ReviewResult,
  "session_log" | "report_path" | "report_error"
> {
  warnings: readonly string[];
  /** The call brought nothing new. */
  repeated: boolean;
}

type Words = Pick<
  ReviewResult,
  "critique" | "suggestions" | "risks_identified" | "reviewer_feedback" | "score"
>;

function wordsOfPanel(answers: readonly Answer[], named: boolean): Words {
  const joined = (key: "critique" | "feedback"): string =>
    answers
      .filter(({ reading }) => reading[key])
      .map(({ reviewer, reading }) => (named ? `[${reviewer}] ${reading[key]}` : reading[key]))
      .join("\n\n");
  const scores = answers.flatMap(({ reading }) => reading.score ?? []);
  return {
    score: scores.length > 0 ? Math.min(...scores) : null,
    critique: joined("critique"),
    suggestions: answers.flatMap(({ reading }) => reading.suggestions),
    risks_identified: [...new Set(answers.flatMap(({ risks }) => risks))],
    reviewer_feedback: joined("feedback") || null,
  };
}

function whereThereIsSomethingToSay(
  review: Review,
  round: Round,
  delivery: Delivery,
): Partial<ReviewResult> {
  const { origin, files, omitted } = round.attempt.snapshot;
  const questions = openQuestions(review).map(({ id, text }) => ({ id, text }));
  const answers = standingAnswers(round);
  const warnings = new Set([
    ...round.warnings,
    ...round.absent.map(
      ({ seat, failure }) => `${seat} did not answer (${failure.kind}): ${withHint(failure)}`,
    ),
    ...answers.flatMap(({ reviewer, reading }) =>
      reading.blocked_by ? `${reviewer} was blocked: ${reading.blocked_by}` : [],
    ),
    ...(omitted.length > LISTED_OMISSIONS
      ? [`${omitted.length} files were omitted. The report names them all.`]
      : []),
    ...delivery.warnings,
  ]);
  const reviewers = [
    ...answers.map(({ reviewer, approves, model }) => ({
      reviewer,
      approved: approves,
      model,
      error: null,
    })),
    ...round.absent.map(({ seat, failure }) => ({
      reviewer: seat,
      approved: false,
      model: null,
      error: failure.kind,
    })),
  ];
  return {
    ...(questions.length > 0 && { questions }),
    ...(origin && {
      subject: {
        root: origin.root,
        base: origin.base,
        files,
        omitted: omitted.slice(0, LISTED_OMISSIONS),
      },
    }),
    ...(round.changedSince.length > 0 &&
      !delivery.repeated && { changed_since: round.changedSince }),
    ...(isAcceptedByUser(review) && { accepted_by_user: true }),
    ...(reviewers.length > 1 && { reviewers }),
    ...(warnings.size > 0 && { warnings: [...warnings] }),
  };
}

/** The result of the review's latest round, with the decisions made since. */
export function resultOf(review: Review, round: Round, delivery: Delivery): ReviewResult {
  const answers = standingAnswers(round);
  const isPanel = round.attempt.panel.length > 1;
  const consensus = hasConsensus(review);
  const step = nextStep(review);
  const [own, total] = [costOf(review, round.number), costOf(review)];
  const ran = (key: "model" | "effort"): string | null =>
    answers.flatMap((answer) => answer[key] ?? []).join(", ") || null;
  return {
    status: "ok",
    thread_id: review.threadId,
    round: round.number,
    verdict: consensus ? "APPROVED" : "CHANGES_NEEDED",
    consensus,
    ...wordsOfPanel(answers, isPanel),
    required_changes: groupedByPlace(openFindings(review)).map((finding) =>
      describeOpenFinding(finding, isPanel),
    ),
    findings: review.findings.map(({ id, status, severity, file, line, anchored, reviewer }) => {
      return { id, status, severity, file, line, anchored, reviewer };
    }),
    ...whereThereIsSomethingToSay(review, round, delivery),
    parsed_from_fallback: answers.some(({ reading }) => reading.defect !== null),
    duration_seconds: own.seconds,
    total_duration_seconds: total.seconds,
    usage: own.usage,
    total_usage: total.usage,
    reviewer_model: ran("model"),
    reviewer_reasoning_effort: ran("effort"),
    session_log: delivery.session_log,
    report_id: review.reportId,
    report_path: delivery.report_path,
    report_error: delivery.report_error,
    next_action: nextAction(review, round, delivery.repeated),
    next_action_kind: step,
    should_reinvoke: step === "continue" && !delivery.repeated,
    next_round: step === "done" ? null : round.number + 1,
    requires_user_input: needsUser(review),
  };
}
