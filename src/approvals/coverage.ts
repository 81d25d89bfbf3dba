import type { Omission, Target } from "../api/subject.ts";
import type { Config } from "../settings/schema.ts";
import type { Home } from "../store/home.ts";
import { recentReviews } from "../store/recent.ts";
import { collect } from "../subject/changes/collect.ts";
import type { Change } from "../subject/changes/sides.ts";
import { holdsNoLogic } from "../subject/logic.ts";
import { REASON } from "../subject/omissions.ts";
import { byPath, stateOf, whyUncovered } from "./chain.ts";
import { recordOf } from "./record.ts";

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
  const { source, changes, omitted } = await collect({
    target,
    projectPath: null,
    cwd,
    pinned: null,
    config,
  });
  const coverage: Coverage = { covered: [], uncovered: [], exempt: [] };
  for (const omission of omitted) {
    coverage[UNSEEN.has(omission.reason) ? "uncovered" : "exempt"].push(omission);
  }

  const judged: Change[] = [];
  for (const change of changes) {
    const isSame = stateOf(change.before) === stateOf(change.after);
    const reason = holdsNoLogic(change.path) ?? (isSame ? "only line ends changed" : null);
    if (reason) coverage.exempt.push({ file: change.path, reason });
    else judged.push(change);
  }

  const { repository } = source.origin;
  const records = byPath(
    repository === null || judged.length === 0
      ? []
      : Array.from(recentReviews(home, { repository }), (review) =>
          recordOf(home, review, repository),
        ),
  );
  for (const change of judged) {
    const reason = whyUncovered(change, records.get(change.path));
    if (reason === null) coverage.covered.push(change.path);
    else coverage.uncovered.push({ file: change.path, reason });
  }
  return coverage;
}
