// An approval is a step from one version of a file to another, and steps chain.
import type { Snapshot } from "../subject/snapshot.ts";

const ABSENT = "absent";
const ANYTHING = "anything";

/** A review's say on the version `to` of a file. */
export interface Verdict {
  path: string;
  to: string;
  /** An ISO 8601 time. */
  at: string;
}

export interface Step extends Verdict {
  from: Set<string>;
}

export const stateOf = (side: { mode: string; hash: string } | null): string =>
  side ? `${side.mode}:${side.hash}` : ABSENT;

/** Each path's two states. A rename is a deletion and an addition. */
export function statesIn({ files, source }: Snapshot): { path: string; before: string; after: string }[] {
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
  const steps = new Map(
    statesIn(last).map(({ path, before, after }) => [path, { path, from: new Set([before]), to: after, at }]),
  );
  for (const { path, before, after } of earlier.flatMap(statesIn)) {
    steps.get(path)?.from.add(after);
    if (before !== ANYTHING) steps.get(path)?.from.add(before);
  }
  return [...steps.values()];
}

/** Whether the steps of one file lead from `before` to `after`. */
export function leadsTo(steps: readonly Step[], before: string, after: string): boolean {
  const reached = new Set([ANYTHING, before]);
  // A set's iterator also visits what is added on the way.
  for (const state of reached) for (const step of steps) if (step.from.has(state)) reached.add(step.to);
  return reached.has(after);
}
