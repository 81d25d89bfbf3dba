// What figures over time need of one review.

import type { ListedReview } from "../../api/status-schema.ts";
import type { UsageTotal } from "../../api/usage.ts";
import { stateOf } from "../../ledger/describe.ts";
import type { MinorDefect } from "../../ledger/outcome.ts";
import { type Finding, hasUnreviewedSubmission, type Review } from "../../ledger/state.ts";
import { type Cost, costOf, totalOf } from "../../ledger/totals.ts";

interface ReviewerShare {
  name: string;
  rounds: number;
  seconds: number;
  usage: UsageTotal | null;
}

export interface FindingSummary extends Pick<Finding, "id" | "severity" | "status" | "reviewer"> {
  /** The review and the id under which it was open before, as `thread/F1`. */
  inheritedFrom?: string;
  /** Only a critical finding that was fixed is named. */
  named?: Pick<Finding, "title" | "file">;
}

export interface ReviewSummary extends Cost {
  threadId: string;
  updatedAt: string;
  /** The path that its repository had, and when. Null outside git, and for pasted text. */
  repository: string | null;
  startedAt: number;
  folder: string;
  /** `running` stands for any round that has not ended, whether or not its process lives. */
  state: ListedReview["state"];
  rounds: number;
  /** How many rounds it took to reach the first consensus. */
  roundsToConsensus: number | null;
  reviewers: ReviewerShare[];
  findings: FindingSummary[];
  minorDefects: MinorDefect["status"][];
}

export function listedState(review: Review, isAlive: boolean): ListedReview["state"] {
  const state = stateOf(review, isAlive);
  return state === "done" && hasUnreviewedSubmission(review) ? "interrupted" : state;
}

export function rootOf({ lastAttempt, settings, folder }: Review): string {
  const origin = lastAttempt?.snapshot.origin;
  // A pull request's root is Clonst's own copy, which means nothing to the user.
  const root = origin?.pull ? settings.target?.root : origin?.root;
  return root ?? settings.project_path ?? folder;
}

function shareOf(review: Review, name: string): ReviewerShare {
  const turns = review.turns.filter(({ reviewer }) => reviewer === name);
  function secondsIn(round: number): number {
    const timed = turns.flatMap((turn) => (turn.round === round ? (turn.end?.seconds ?? []) : []));
    // Turns of format 1, and recovered ones, were not timed. Their round was.
    if (timed.length === 0) return review.seconds.get(round) ?? 0;
    return timed.reduce((sum, seconds) => sum + seconds, 0);
  }
  const rounds = [...new Set(turns.map(({ round }) => round))];
  const answered = review.rounds.filter(({ answers }) =>
    answers.some(({ reviewer }) => reviewer === name),
  );
  return {
    name,
    rounds: answered.length,
    seconds: rounds.reduce((sum, round) => sum + secondsIn(round), 0),
    usage: totalOf(turns),
  };
}

function findingSummary(finding: Finding): FindingSummary {
  const { id, severity, status, reviewer, inherited_from: origin, title, file } = finding;
  const summary: FindingSummary = { id, severity, status, reviewer };
  if (origin) summary.inheritedFrom = `${origin.thread_id}/${origin.id}`;
  if (severity === "critical" && status === "resolved") summary.named = { title, file };
  return summary;
}

export function summaryOf(review: Review): ReviewSummary {
  const { lastAttempt } = review;
  const firstConsensus = review.rounds.find(({ consensus }) => consensus);
  const names = new Set(review.turns.map(({ reviewer }) => reviewer));
  return {
    threadId: review.threadId,
    updatedAt: review.updatedAt,
    repository: lastAttempt?.snapshot.origin?.repository ?? null,
    startedAt: Date.parse(lastAttempt?.startedAt ?? review.openedAt),
    folder: rootOf(review),
    state: listedState(review, true),
    rounds: review.rounds.length,
    roundsToConsensus: firstConsensus?.number ?? null,
    ...costOf(review),
    reviewers: [...names].map((name) => shareOf(review, name)),
    findings: review.findings.map(findingSummary),
    minorDefects: review.minorDefects.map(({ status }) => status),
  };
}
