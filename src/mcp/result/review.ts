import { wordsOf } from "../../answer/schema.ts";
import { LISTED_OMISSIONS } from "../../api/limits.ts";
import { inParts } from "../../api/parts.ts";
import type { ReviewResult } from "../../api/result-schema.ts";
import { describeOpenFinding, groupedByPlace } from "../../ledger/describe.ts";
import { hasConsensus, isAcceptedByUser, needsUser, nextStep } from "../../ledger/next-step.ts";
import { newMinorDefects, uncheckedIn } from "../../ledger/remaining.ts";
import { appliedDecisions } from "../../ledger/standing.ts";
import {
  openFindings,
  openQuestions,
  type Review,
  type Round,
  standingAnswers,
} from "../../ledger/state.ts";
import { costOf } from "../../ledger/totals.ts";
import { warningsAfter } from "../../report/warnings.ts";
import type { Delivery } from "../../round/deliver.ts";
import { failureHintForModel } from "../hints/word.ts";
import { panelOutcome, partsOutcome } from "./conversations.ts";
import { nextAction } from "./next-action.ts";

type CallDetails = Omit<Delivery, "review" | "round">;

type Words = Pick<
  ReviewResult,
  "critique" | "suggestions" | "risks_identified" | "reviewer_feedback" | "score"
>;

function wordsOfRound(round: Round): Words {
  const answers = standingAnswers(round);
  const hasParts = round.attempt.snapshot.parts !== undefined;
  const isNamed = hasParts || round.attempt.panel.length > 1;
  // The author has read what the unchanged parts said, and would pay for it again in each round.
  const current = hasParts ? answers.filter((answer) => round.answers.includes(answer)) : answers;
  function joined(key: "critique" | "feedback"): string {
    const speakers = current.filter(({ reading }) => reading[key]);
    const texts = speakers.map(({ reviewer, part, reading }) =>
      isNamed ? `[${inParts(reviewer, [part])}] ${reading[key]}` : reading[key],
    );
    return texts.join("\n\n");
  }
  const scores = answers.flatMap(({ reading }) => reading.score ?? []);
  return {
    score: scores.length > 0 ? Math.min(...scores) : null,
    critique: joined("critique"),
    suggestions: current.flatMap(({ reading }) => reading.suggestions),
    risks_identified: [...new Set(answers.flatMap(({ risks }) => risks))],
    reviewer_feedback: joined("feedback") || null,
  };
}

/** Each is left out where it would say nothing, since the author pays for every token. */
function optionalFields(review: Review, round: Round, call: CallDetails): Partial<ReviewResult> {
  const fields: Partial<ReviewResult> = {};
  const questions = openQuestions(review).map(({ id, text }) => ({ id, text }));
  if (questions.length > 0) fields.questions = questions;
  const minor = newMinorDefects(review, round).map((defect) => {
    return { id: defect.id, file: defect.file, line: defect.line, text: wordsOf(defect) };
  });
  if (minor.length > 0) fields.minor_defects = minor;
  const unchecked = uncheckedIn(round);
  if (unchecked.length > 0) fields.unchecked = unchecked;
  const { origin, files, omitted } = round.attempt.snapshot;
  if (origin) {
    const { root, base } = origin;
    fields.subject = { root, base, files, omitted: omitted.slice(0, LISTED_OMISSIONS) };
  }
  if (round.changedSince.length > 0 && !call.repeated) fields.changed_since = round.changedSince;
  if (isAcceptedByUser(review)) fields.accepted_by_user = true;
  const decisions = appliedDecisions(review);
  if (decisions.length > 0) fields.standing_decisions = decisions;
  const reviewers = panelOutcome(round);
  if (reviewers.length > 1) fields.reviewers = reviewers;
  const parts = partsOutcome(round);
  if (parts.length > 0) fields.parts = parts;
  const warnings = warningsAfter(round, call.warnings, failureHintForModel);
  if (warnings.length > 0) fields.warnings = warnings;
  return fields;
}

/** The result of the review's latest round, with the decisions made since. */
export function resultOf(review: Review, round: Round, call: CallDetails): ReviewResult {
  const answers = standingAnswers(round);
  const isPanel = round.attempt.panel.length > 1;
  const consensus = hasConsensus(review);
  const step = nextStep(review);
  const own = costOf(review, round.number);
  const total = costOf(review);
  const firstOfEach = answers.filter(
    (answer) => answer === answers.find(({ reviewer }) => reviewer === answer.reviewer),
  );
  const ranWith = (key: "model" | "effort"): string | null =>
    firstOfEach.flatMap((answer) => answer[key] ?? []).join(", ") || null;
  return {
    status: "ok",
    thread_id: review.threadId,
    round: round.number,
    verdict: consensus ? "APPROVED" : "CHANGES_NEEDED",
    consensus,
    ...wordsOfRound(round),
    required_changes: groupedByPlace(openFindings(review)).map((finding) =>
      describeOpenFinding(finding, isPanel),
    ),
    findings: review.findings.map(({ id, status, severity, file, line, anchored, reviewer }) => {
      return { id, status, severity, file, line, anchored, reviewer };
    }),
    ...optionalFields(review, round, call),
    parsed_from_fallback: answers.some(({ reading }) => reading.defect !== null),
    duration_seconds: own.seconds,
    total_duration_seconds: total.seconds,
    usage: own.usage,
    total_usage: total.usage,
    reviewer_model: ranWith("model"),
    reviewer_reasoning_effort: ranWith("effort"),
    session_log: call.session_log,
    report_id: review.reportId,
    report_path: call.report_path,
    report_error: call.report_error,
    next_action: nextAction(review, round, call.repeated),
    next_action_kind: step,
    should_reinvoke: step === "continue" && !call.repeated,
    next_round: step === "done" ? null : round.number + 1,
    requires_user_input: needsUser(review),
  };
}
