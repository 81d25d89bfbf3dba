import type { Hint } from "../api/hints.ts";
import type { PingResult } from "../api/ping-schema.ts";
import { loadConfig } from "../settings/load.ts";
import type { Home } from "../store/home.ts";
import { recentReviews } from "../store/recent.ts";
import { VERSION } from "../version.ts";
import { providerFor, reviewerNames } from "./table.ts";

export interface ReviewerState extends Omit<PingResult["reviewers"][number], "hint"> {
  hint: Hint | string | null;
}

/** The result of a ping, before a door has worded its hints. */
export interface Ping extends Omit<PingResult, "reviewers" | "hint"> {
  reviewers: ReviewerState[];
}

const REVIEWS_SEARCHED = 10;

function lastKnownQuotas(home: Home): Map<string, ReviewerState["quota"]> {
  const quotas = new Map<string, ReviewerState["quota"]>();
  const seenAt = new Map<string, string>();
  let searched = 0;
  for (const review of recentReviews(home)) {
    for (const { reviewer, startedAt, end } of review.turns) {
      const spent = end?.failure?.kind === "quota_exhausted";
      const quota = spent
        ? { used_percent: 100, resets_at: end.failure?.retry_at ?? null }
        : end?.quota;
      const isLatest = startedAt >= (seenAt.get(reviewer) ?? "");
      // An answer with no figure still shows that the quota is no longer spent.
      if (!isLatest || !(quota || end?.reading)) continue;
      seenAt.set(reviewer, startedAt);
      quotas.set(reviewer, quota ? { ...quota, seen_at: startedAt } : null);
    }
    if (++searched >= REVIEWS_SEARCHED) break;
  }
  return quotas;
}

export async function ping(home: Home): Promise<Ping> {
  const { config, warnings } = loadConfig(home);
  const names = reviewerNames(config);
  const quotas = lastKnownQuotas(home);
  const entries = names.map(async (name): Promise<ReviewerState> => {
    const { available, version, logged_in, hint } = await (
      await providerFor(name, config)
    ).health(config);
    const role = config.reviewers.includes(name)
      ? "reviewer"
      : config.fallback_reviewers.includes(name)
        ? "fallback"
        : "unused";
    return { name, role, available, version, logged_in, hint, quota: quotas.get(name) ?? null };
  });
  const reviewers = await Promise.all(entries);
  const unknown = [...config.reviewers, ...config.fallback_reviewers].filter(
    (name) => !names.includes(name),
  );
  const codex = reviewers.find(({ name }) => name === "codex");
  // A command's arguments may hold a key.
  const programs = Object.entries(config.command_reviewers).map(
    ([name, command]) => [name, command.slice(0, 1)] as const,
  );
  return {
    status: "ok",
    version: VERSION,
    codex_available: codex?.available ?? false,
    codex_version: codex?.version ?? null,
    codex_logged_in: codex?.logged_in ?? null,
    reviewers,
    config: { ...config, command_reviewers: Object.fromEntries(programs) },
    warnings: [
      ...warnings,
      ...unknown.map(
        (name) => `config.json: "${name}" is no reviewer. The reviewers are ${names.join(", ")}.`,
      ),
    ],
    logs_dir: home.logs,
  };
}
