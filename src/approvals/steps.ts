// An approval is a step from one version of a file to another, and steps chain.

import { formOf } from "../subject/bulk/form.ts";
import { isUnder } from "../subject/paths.ts";
import { hasSameTarget, type Snapshot } from "../subject/snapshot.ts";
import { renameFrom } from "./old-file.ts";
import { ABSENT, ANYTHING, type VersionPair, versionPairsIn } from "./versions.ts";

interface ApprovedStep {
  path: string;
  from: Set<string>;
  to: string;
}

/** A summary that leaves out a changed field approves nothing. */
function fullyShownIn(snapshot: Snapshot): VersionPair[] {
  const files = snapshot.files.filter((file) => formOf(file) !== "partial_lock_summary");
  return versionPairsIn({ ...snapshot, files });
}

const startOf = ({ before, oldFile }: VersionPair): string =>
  oldFile ? renameFrom(oldFile) : before;

/** A review approves its last version of each file, from its base or from any of its snapshots. */
export function approvedSteps(last: Snapshot, earlier: readonly Snapshot[]): ApprovedStep[] {
  const undone = earlier.flatMap((snapshot) => undoneIn(last, snapshot));
  const steps = new Map<string, ApprovedStep & { seen: Set<string> }>();
  for (const pair of [...undone, ...fullyShownIn(last)]) {
    const { path, before, after } = pair;
    const from = new Set([startOf(pair), after]);
    steps.set(path, { path, from, to: after, seen: new Set([before, after]) });
  }
  for (const pair of earlier.toReversed().flatMap(fullyShownIn)) {
    const { path, before, after } = pair;
    const step = steps.get(path);
    // If the base moved past a commit that no round showed, that commit must stay unapproved.
    if (!step?.seen.has(before) && !step?.seen.has(after)) continue;
    step.seen.add(after);
    step.from.add(after);
    if (before === ANYTHING) continue;
    step.seen.add(before);
    step.from.add(startOf(pair));
  }
  return [...steps.values()].map(({ path, from, to }) => ({ path, from, to }));
}

/** A file that an earlier round changed, and the last one does not, is approved as in the base. */
function undoneIn(last: Snapshot, earlier: Snapshot): VersionPair[] {
  const hasSameBase = last.source?.origin.base === earlier.source?.origin.base;
  if (!hasSameBase || !hasSameTarget(last, earlier)) return [];
  return fullyShownIn(earlier)
    .filter(({ path }) => !last.omitted.some(({ file }) => isUnder(file, path)))
    .map(({ path, before }) => ({ path, before, after: before === ANYTHING ? ABSENT : before }));
}
