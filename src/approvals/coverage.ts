// The one answer to "is this change reviewed?", for `clonst check` and for the Stop hook.

import type { Omission, Target } from "../api/subject.ts";
import type { Config } from "../settings/schema.ts";
import { SHARED_FILE } from "../settings/shared/schema.ts";
import { collect, type Collected } from "../subject/changes/collect.ts";
import type { Change } from "../subject/changes/sides.ts";
import { mayHoldLogic, REASON } from "../subject/omissions.ts";
import { type Approval, joinApprovals } from "./approval.ts";
import type { UnreadableNote } from "./notes/read.ts";
import type { PastReviews } from "./past-reviews.ts";
import { judgeChanges, type Verdict } from "./verdicts.ts";

export type NotedApproval = { file: string } & Omit<Approval, "isNoted">;

/** An optional list is absent where it would be empty. */
export interface Coverage {
  covered: string[];
  uncovered: Omission[];
  /** Listed, but no cause for failure. */
  exempt: Omission[];
  /** The covered files whose change was approved on another base. */
  rebased?: string[];
  /** A renamed file is in the other lists once, under its new name. */
  renamed?: { file: string; from: string }[];
  /** The covered files whose approval comes from a git note. */
  noted?: NotedApproval[];
  /** Reviews that may hold an open finding on this repository. */
  unreadable?: { thread_id: string; reason: string }[];
  /** Git notes that were to be trusted, and are damaged, too large or not fetched. */
  unreadable_notes?: UnreadableNote[];
}

interface Rules {
  /** Whether a file that may hold logic fails the check when no reviewer is shown it. */
  strict?: boolean | undefined;
}

interface Question {
  cwd: string;
  target: Target;
  config: Config;
}

// These were left out because they could not be seen, not because they need no review.
const UNSEEN = new Set<string>([
  REASON.unreadable,
  REASON.unmerged,
  REASON.deniedRoot,
  REASON.newlyDenied,
]);

export const passes = (coverage: Coverage): boolean =>
  coverage.uncovered.length === 0 && !coverage.unreadable && !coverage.unreadable_notes;

export const changesToCheck = ({ cwd, target, config }: Question): Promise<Collected> =>
  collect({ target, projectPath: null, cwd, pinned: null, config });

function failsUnshown(omission: Omission, { strict = false }: Rules): boolean {
  if (omission.file === SHARED_FILE) return true;
  return UNSEEN.has(omission.reason) || (strict && mayHoldLogic(omission));
}

function addVerdict(coverage: Coverage, change: Change, verdict: Verdict): void {
  const file = change.path;
  if (change.renamedFrom !== null) {
    coverage.renamed ??= [];
    coverage.renamed.push({ file, from: change.renamedFrom });
  }
  if (verdict.kind !== "covered") {
    coverage[verdict.kind].push({ file, reason: verdict.reason });
    return;
  }
  coverage.covered.push(file);
  if (verdict.isRebased) {
    coverage.rebased ??= [];
    coverage.rebased.push(file);
  }
  const { isNoted, ...approval } = joinApprovals(verdict.approvals);
  if (isNoted) {
    coverage.noted ??= [];
    coverage.noted.push({ file, ...approval });
  }
}

/** Which changed files a finished review covers, exactly as they are now. */
export async function coverageOf(
  collected: Collected,
  past: PastReviews,
  rules: Rules = {},
): Promise<Coverage> {
  const coverage: Coverage = { covered: [], uncovered: [], exempt: [] };
  for (const omission of collected.omitted) {
    const list = failsUnshown(omission, rules) ? coverage.uncovered : coverage.exempt;
    list.push(omission);
  }

  for (const [change, verdict] of await judgeChanges(collected, past)) {
    addVerdict(coverage, change, verdict);
  }

  const { repository } = collected.source.origin;
  const unreadable = repository === null ? [] : past.unreadableIn(repository);
  if (unreadable.length > 0) {
    coverage.unreadable = unreadable.map(({ threadId, problem }) => ({
      thread_id: threadId,
      reason: problem,
    }));
  }
  return coverage;
}
