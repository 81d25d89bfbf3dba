// An approval is a step from one version of a file to another, and steps chain.
import { isUnder } from "../subject/paths.ts";
import { hasSameTarget, type Snapshot } from "../subject/snapshot.ts";
import { ABSENT, ANYTHING, stateOf, type Step } from "./chain.ts";

interface States {
  path: string;
  before: string;
  after: string;
}

/** Each path's two states. A rename is a deletion and an addition. */
export function statesIn({ files, source }: Snapshot): States[] {
  return files.flatMap(({ path, renamed_from, before, after }) => {
    if (source?.target.scope === "files") return { path, before: ANYTHING, after: stateOf(after) };
    if (renamed_from === null) return { path, before: stateOf(before), after: stateOf(after) };
    return [
      { path: renamed_from, before: stateOf(before), after: ABSENT },
      { path, before: ABSENT, after: stateOf(after) },
    ];
  });
}

/** What a finished review approved: its last version of each file, from its base or from any of its snapshots. */
export function stepsOf(last: Snapshot, earlier: readonly Snapshot[], at: string): Step[] {
  const states = [...earlier.flatMap((snapshot) => undoneIn(last, snapshot)), ...statesIn(last)];
  const steps = new Map(
    states.map(({ path, before, after }) => [
      path,
      { path, from: new Set([before, after]), to: after, at },
    ]),
  );
  for (const { path, before, after } of earlier.toReversed().flatMap(statesIn)) {
    const from = steps.get(path)?.from;
    // Where the base moved past a commit that no round showed, nothing leads across the gap.
    if (!from?.has(before) && !from?.has(after)) continue;
    from.add(after);
    if (before !== ANYTHING) from.add(before);
  }
  return [...steps.values()].map((step) => ({ ...step, from: [...step.from] }));
}

/** The files of an earlier snapshot. Those that `last` lacks are as in the base again, which is their approved version. */
function undoneIn(last: Snapshot, earlier: Snapshot): States[] {
  if (!hasSameTarget(last, earlier) || last.source?.origin.base !== earlier.source?.origin.base) {
    return [];
  }
  return statesIn(earlier)
    .filter(({ path }) => !last.omitted.some(({ file }) => isUnder(file, path)))
    .map(({ path, before }) => ({ path, before, after: before === ANYTHING ? ABSENT : before }));
}
