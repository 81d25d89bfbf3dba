import { resolve } from "node:path";
import { changesToCheck, coverageOf, passes } from "../../approvals/coverage.ts";
import { openIndex } from "../../approvals/index/open.ts";
import { PastReviews } from "../../approvals/past-reviews.ts";
import { loadConfig } from "../../settings/load.ts";
import { configForCoverage, type ResolvedConfig } from "../../settings/resolve.ts";
import { allWarningsOf } from "../../settings/shared/resolve.ts";
import { unfinishedRounds } from "../../store/activity.ts";
import { expandTilde, findHome, type Home } from "../../store/home.ts";
import { withCoverableLocks } from "../../subject/bulk/locks/changes.ts";
import { EXIT } from "../exit.ts";
import { jsonText, print, warn } from "../output.ts";
import { scopeOf, type ScopeOptions } from "../scope.ts";
import { refuseUnknownPaths } from "./paths.ts";
import { remedyFor } from "./remedy.ts";
import { describeCoverage } from "./show.ts";

export interface CheckOptions extends ScopeOptions {
  strict?: boolean;
  format: string;
}

/** A killed program may have left an answer on disk whose findings are in no journal yet. */
async function finishAbandonedRounds(home: Home, resolved: ResolvedConfig): Promise<void> {
  if (unfinishedRounds.all(home).length === 0) return;
  const { recoverAbandoned } = await import("../../round/recover.ts");
  await recoverAbandoned(home, resolved);
}

/** Returns the exit code. */
export async function runCheck(paths: readonly string[], options: CheckOptions): Promise<number> {
  const home = findHome();
  const settings = loadConfig(home);
  const config = configForCoverage(settings);
  const scope = scopeOf(options) ?? { scope: "uncommitted" };
  const target = { ...scope, paths: paths.map((path) => resolve(expandTilde(path))) };
  const strict = options.strict ?? false;
  const changed = await changesToCheck({ cwd: process.cwd(), target, config });
  const warnings = [...settings.warnings, ...allWarningsOf(changed.project?.shared)];
  // Only a strict check asks for a review of lock files.
  const collected = strict ? await withCoverableLocks(changed) : changed;
  await refuseUnknownPaths(collected);
  await finishAbandonedRounds(home, settings);
  const past = new PastReviews(home, await openIndex(home));
  const coverage = await coverageOf(collected, past, { strict });
  if (options.format === "json") {
    print(jsonText({ status: "ok", ...coverage, warnings }));
  } else {
    warn(warnings);
    print(
      describeCoverage(coverage, await remedyFor(collected, coverage, { paths, config, strict })),
    );
  }
  return passes(coverage) ? EXIT.success : EXIT.notApproved;
}
