// The one answer to "is this change reviewed?", for `clonst check` and for the Stop hook.

import type { Omission, Target } from "../api/subject.ts";
import type { Config } from "../settings/schema.ts";
import { collect, type Collected } from "../subject/changes/collect.ts";
import type { Change } from "../subject/changes/sides.ts";
import { changeHoldsNoLogic } from "../subject/logic.ts";
import { mayHoldLogic, REASON } from "../subject/omissions.ts";
import { createsEmptyFile, whyUncovered } from "./chain.ts";
import type { PastReviews } from "./past-reviews.ts";
import { versionOf } from "./versions.ts";

export interface Coverage {
  covered: string[];
  uncovered: Omission[];
  /** Listed, but no cause for failure. */
  exempt: Omission[];
  /** Reviews that may hold an open finding on this repository. Absent where there is none. */
  unreadable?: { thread_id: string; reason: string }[];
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
const UNSEEN = new Set<string>([REASON.unreadable, REASON.unmerged, REASON.deniedRoot]);

export const passes = ({ uncovered, unreadable }: Coverage): boolean =>
  uncovered.length === 0 && unreadable === undefined;

export const changesToCheck = ({ cwd, target, config }: Question): Promise<Collected> =>
  collect({ target, projectPath: null, cwd, pinned: null, config });

function whyExempt(change: Change): string | null {
  const before = versionOf(change.before);
  const after = versionOf(change.after);
  const noLogic = changeHoldsNoLogic(change);
  if (noLogic !== null) return noLogic;
  if (before === after) return "only line ends changed";
  return createsEmptyFile(before, after) ? "new and empty" : null;
}

function failsUnshown(omission: Omission, { strict = false }: Rules): boolean {
  return UNSEEN.has(omission.reason) || (strict && mayHoldLogic(omission));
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

  const { repository } = collected.source.origin;
  for (const change of collected.changes) {
    const { path } = change;
    const exemption = whyExempt(change);
    if (exemption !== null) {
      coverage.exempt.push({ file: path, reason: exemption });
      continue;
    }
    const file = { repository, path, version: versionOf(change.after) };
    const reason = await whyUncovered(past, file, versionOf(change.before));
    if (reason === null) coverage.covered.push(path);
    else coverage.uncovered.push({ file: path, reason });
  }

  const unreadable = repository === null ? [] : past.unreadableIn(repository);
  if (unreadable.length > 0) {
    coverage.unreadable = unreadable.map(({ threadId, problem }) => ({
      thread_id: threadId,
      reason: problem,
    }));
  }
  return coverage;
}
