import type { Omission, Target } from "../review/subject.ts";
import type { Config } from "../store/config-schema.ts";
import type { Home } from "../store/home.ts";
import { recentReviews } from "../store/recent.ts";
import { collect } from "../subject/collect.ts";
import { holdsNoLogic } from "../subject/logic.ts";
import { REASON } from "../subject/omissions.ts";
import type { Change } from "../subject/sides.ts";
import { recordOf, type ReviewRecord } from "./record.ts";
import { leadsTo, stateOf } from "./steps.ts";

export interface Coverage {
  covered: string[];
  uncovered: Omission[];
  /** Listed, but no cause for failure. */
  exempt: Omission[];
}

// These were left out because they could not be seen, not because they need no review.
const UNSEEN = new Set<string>([REASON.unreadable, REASON.unmerged, REASON.deniedRoot]);

/** Which changed files a finished review covers, exactly as they are now. */
export async function checkCoverage(request: {
  home: Home;
  cwd: string;
  target: Target;
  config: Config;
}): Promise<Coverage> {
  const { home, cwd, target, config } = request;
  const { source, changes, omitted } = await collect({ target, projectPath: null, cwd, pinned: null, config });
  const coverage: Coverage = { covered: [], uncovered: [], exempt: [] };
  for (const omission of omitted) coverage[UNSEEN.has(omission.reason) ? "uncovered" : "exempt"].push(omission);

  const records = new Map<Change, ReviewRecord>();
  for (const change of changes) {
    const isSame = stateOf(change.before) === stateOf(change.after);
    const reason = holdsNoLogic(change.path) ?? (isSame ? "only line ends changed" : null);
    if (reason) coverage.exempt.push({ file: change.path, reason });
    else records.set(change, { steps: [], objections: [], pending: [] });
  }

  const { repository } = source.origin;
  if (repository !== null && records.size > 0) {
    const byPath = new Map([...records].map(([{ path }, record]) => [path, record]));
    for (const review of recentReviews(home, { repository })) {
      const { steps, objections, pending } = recordOf(home, review, repository);
      for (const step of steps) byPath.get(step.path)?.steps.push(step);
      for (const objection of objections) byPath.get(objection.path)?.objections.push(objection);
      for (const version of pending) byPath.get(version.path)?.pending.push(version);
    }
  }

  for (const [change, record] of records) {
    const reason = whyUncovered(change, record);
    if (reason === null) coverage.covered.push(change.path);
    else coverage.uncovered.push({ file: change.path, reason });
  }
  return coverage;
}

function whyUncovered(change: Change, { steps, objections, pending }: ReviewRecord): string | null {
  const [before, after] = [stateOf(change.before), stateOf(change.after)];
  const standing = steps.filter((step) => !objections.some(({ to, at }) => to === step.to && at >= step.at));
  if (leadsTo(standing, before, after)) return null;
  const unfinished = [...objections, ...pending].find(({ to }) => to === after);
  if (unfinished) return unfinished.reason;
  if (steps.some(({ to }) => to === after)) return "only a later part of its change was approved";
  return steps.length > 0 ? "changed since it was approved" : "not reviewed";
}
