import type { Hint } from "../api/hints.ts";
import type { PingResult } from "../api/ping-schema.ts";
import type { Review } from "../ledger/state.ts";
import type { ResolvedConfig } from "../settings/resolve.ts";
import { reviewerNames } from "../settings/reviewer-names.ts";
import type { Config } from "../settings/schema.ts";
import type { Home } from "../store/home.ts";
import { recentReviews } from "../store/recent.ts";
import { VERSION } from "../version.ts";
import { providerFor } from "./table.ts";

export interface ReviewerState extends Omit<PingResult["reviewers"][number], "hint"> {
  hint: Hint | null;
}

/** The result of a ping, before a door has worded its hints. */
export interface Ping extends Omit<PingResult, "reviewers" | "hint"> {
  reviewers: ReviewerState[];
}

const REVIEWS_SEARCHED = 10;

type Quota = ReviewerState["quota"];

/** Undefined where the turn says nothing of the quota. */
function quotaSeenIn({ startedAt, end }: Review["turns"][number]): Quota | undefined {
  if (end?.failure?.kind === "quota_exhausted") {
    return { used_percent: 100, resets_at: end.failure.retry_at ?? null, seen_at: startedAt };
  }
  if (end?.quota) return { ...end.quota, seen_at: startedAt };
  // An answer with no figure still shows that the quota is no longer spent.
  return end?.reading ? null : undefined;
}

function lastKnownQuotas(home: Home): Map<string, Quota> {
  const reviews: Review[] = [];
  for (const review of recentReviews(home)) {
    reviews.push(review);
    if (reviews.length === REVIEWS_SEARCHED) break;
  }
  const oldestFirst = reviews
    .flatMap(({ turns }) => turns)
    .toSorted((one, other) => one.startedAt.localeCompare(other.startedAt));
  const quotas = new Map<string, Quota>();
  for (const turn of oldestFirst) {
    const quota = quotaSeenIn(turn);
    if (quota !== undefined) quotas.set(turn.reviewer, quota);
  }
  return quotas;
}

function roleOf(name: string, config: Config): ReviewerState["role"] {
  if (config.reviewers.includes(name)) return "reviewer";
  return config.fallback_reviewers.includes(name) ? "fallback" : "unused";
}

/** A command's arguments may hold a key, so only its program is shown. */
function withoutArguments(config: Config): Config {
  const programs = Object.entries(config.command_reviewers).map(
    ([name, command]) => [name, command.slice(0, 1)] as const,
  );
  return { ...config, command_reviewers: Object.fromEntries(programs) };
}

export async function ping(home: Home, { config, warnings }: ResolvedConfig): Promise<Ping> {
  const quotas = lastKnownQuotas(home);
  async function askAbout(name: string): Promise<ReviewerState> {
    const provider = await providerFor(name, config);
    const { available, version, logged_in, hint } = await provider.health(config);
    const quota = quotas.get(name) ?? null;
    return { name, role: roleOf(name, config), available, version, logged_in, hint, quota };
  }
  const reviewers = await Promise.all(reviewerNames(config).map(askAbout));
  const codex = reviewers.find(({ name }) => name === "codex");
  return {
    status: "ok",
    version: VERSION,
    codex_available: codex?.available ?? false,
    codex_version: codex?.version ?? null,
    codex_logged_in: codex?.logged_in ?? null,
    reviewers,
    config: withoutArguments(config),
    warnings,
    logs_dir: home.logs,
  };
}
