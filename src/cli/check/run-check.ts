import { resolve } from "node:path";
import { changesToCheck, coverageOf, passes } from "../../approvals/coverage.ts";
import { loadConfig } from "../../settings/load.ts";
import { configForCoverage } from "../../settings/resolve.ts";
import { allWarningsOf } from "../../settings/shared/resolve.ts";
import { expandTilde, findHome } from "../../store/home.ts";
import { withCoverableLocks } from "../../subject/bulk/locks/changes.ts";
import type { NoteAdvice } from "../approvals/advice.ts";
import { EXIT } from "../exit.ts";
import { jsonText, print, warn } from "../output.ts";
import { scopeOf, type ScopeOptions } from "../scope.ts";
import { NO_NOTES, trustNotes } from "./notes.ts";
import { openPastReviews } from "./past.ts";
import { refuseUnknownPaths } from "./paths.ts";
import { remedyFor } from "./remedy.ts";
import { describeCoverage } from "./show.ts";

export interface CheckOptions extends ScopeOptions {
  strict?: boolean;
  trustNotes?: boolean;
  format: string;
}

/** A program reads advice as one of the warnings. */
const asWarning = ({ text, commands }: NoteAdvice): string =>
  [text, ...commands.map((command) => `\`${command}\``)].join(" ");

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
  const worktree = collected.reader.repository;
  const notes = options.trustNotes && worktree ? await trustNotes(worktree) : NO_NOTES;
  const past = await openPastReviews(home, settings, { worktree, noted: notes.steps });
  const coverage = await coverageOf(collected, past, { strict });
  if (notes.unreadable.length > 0) coverage.unreadable_notes = notes.unreadable;
  const advice = await notes.adviceAfter(coverage);
  if (options.format === "json") {
    print(
      jsonText({ status: "ok", ...coverage, warnings: [...warnings, ...advice.map(asWarning)] }),
    );
  } else {
    warn(warnings);
    const remedy = await remedyFor(collected, coverage, { paths, config, strict });
    print(describeCoverage(coverage, remedy, advice));
  }
  return passes(coverage) ? EXIT.success : EXIT.notApproved;
}
