// What a set of reviews cost, and what it caught. This is the shape of `clonst stats --format json`.

import { sumUsage, type UsageTotal } from "../../api/usage.ts";
import type { FindingSummary, ReviewSummary } from "./summary.ts";

export interface Effort {
  reviews: number;
  rounds: number;
  /** How many of the reviews reached a consensus. */
  consensus: number;
  rounds_to_consensus: { median: number; mean: number } | null;
  seconds: number;
  usage: UsageTotal | null;
}

type Outcomes = Record<"total" | "fixed" | "withdrawn" | "waived" | "open", number>;

interface FixedFinding {
  thread_id: string;
  id: string;
  title: string;
  file: string | null;
  updated_at: string;
}

export interface Figures extends Effort {
  reviewers: (Effort & { name: string; findings: number })[];
  findings: Record<"critical" | "major", Outcomes>;
  minor_defects: Record<"total" | "fixed" | "declined" | "open", number>;
  /** Newest first. */
  critical_fixed: FixedFinding[];
}

type Spent = Pick<ReviewSummary, "rounds" | "roundsToConsensus" | "seconds" | "usage">;
type Found = FindingSummary & { review: ReviewSummary };

const sumOf = (numbers: readonly number[]): number => numbers.reduce((sum, each) => sum + each, 0);
const toTenths = (number: number): number => Math.round(number * 10) / 10;
const countOf = <Item>(items: readonly Item[], wanted: Item): number =>
  items.filter((item) => item === wanted).length;

function averagesOf(numbers: readonly number[]): Effort["rounds_to_consensus"] {
  if (numbers.length === 0) return null;
  const sorted = numbers.toSorted((one, other) => one - other);
  const middle = sorted.slice(
    Math.floor((sorted.length - 1) / 2),
    Math.floor(sorted.length / 2) + 1,
  );
  return { median: sumOf(middle) / middle.length, mean: toTenths(sumOf(sorted) / sorted.length) };
}

/** Partial where some answers came with no count of their tokens. */
function usageIn(spent: readonly Spent[]): UsageTotal | null {
  const sum = sumUsage(spent.map(({ usage }) => usage));
  const isPartial = spent.some(({ usage, rounds }) => (usage ? usage.partial : rounds > 0));
  return sum && isPartial ? { ...sum, partial: true } : sum;
}

function effortOf(spent: readonly Spent[]): Effort {
  const toConsensus = spent.flatMap(({ roundsToConsensus }) => roundsToConsensus ?? []);
  return {
    reviews: spent.length,
    rounds: sumOf(spent.map(({ rounds }) => rounds)),
    consensus: toConsensus.length,
    rounds_to_consensus: averagesOf(toConsensus),
    seconds: toTenths(sumOf(spent.map(({ seconds }) => seconds))),
    usage: usageIn(spent),
  };
}

/** A finding that later reviews took over counts once, as the newest of them left it. */
function distinctFindings(newestFirst: readonly ReviewSummary[]): Found[] {
  const all = newestFirst.flatMap((review) => review.findings.map((each) => ({ ...each, review })));
  const takenOver = new Set(all.map(({ inheritedFrom }) => inheritedFrom));
  const byOrigin = new Map<string, Found>();
  for (const finding of all) {
    const name = `${finding.review.threadId}/${finding.id}`;
    const origin = finding.inheritedFrom ?? name;
    if (!takenOver.has(name) && !byOrigin.has(origin)) byOrigin.set(origin, finding);
  }
  return [...byOrigin.values()];
}

function outcomesOf(findings: readonly Found[], severity: Found["severity"]): Outcomes {
  const statuses = findings.flatMap((each) => (each.severity === severity ? each.status : []));
  return {
    total: statuses.length,
    fixed: countOf(statuses, "resolved"),
    withdrawn: countOf(statuses, "withdrawn"),
    waived: countOf(statuses, "waived"),
    open: countOf(statuses, "open"),
  };
}

function byReviewer(reviews: readonly ReviewSummary[], findings: Found[]): Figures["reviewers"] {
  const shares = reviews.flatMap(({ reviewers, roundsToConsensus }) =>
    // A reviewer that never answered had no part in the consensus.
    reviewers.map((share) => ({
      ...share,
      roundsToConsensus: share.rounds > 0 ? roundsToConsensus : null,
    })),
  );
  const raisers = findings.map(({ reviewer }) => reviewer);
  const reviewers = [...new Set(shares.map(({ name }) => name))].map((name) => ({
    name,
    ...effortOf(shares.filter((share) => share.name === name)),
    findings: countOf(raisers, name),
  }));
  return reviewers.toSorted((one, other) => other.reviews - one.reviews);
}

export function figuresOf(newestFirst: readonly ReviewSummary[]): Figures {
  const findings = distinctFindings(newestFirst);
  const minor = newestFirst.flatMap(({ minorDefects }) => minorDefects);
  return {
    ...effortOf(newestFirst),
    reviewers: byReviewer(newestFirst, findings),
    findings: { critical: outcomesOf(findings, "critical"), major: outcomesOf(findings, "major") },
    minor_defects: {
      total: minor.length,
      fixed: countOf(minor, "fixed"),
      declined: countOf(minor, "declined"),
      open: countOf(minor, "open"),
    },
    critical_fixed: findings.flatMap(({ id, named, review }) =>
      named ? [{ thread_id: review.threadId, id, ...named, updated_at: review.updatedAt }] : [],
    ),
  };
}
