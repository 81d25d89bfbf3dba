// Whether the reviews of a file cover a change to it. The hooks load this on every stop, so it imports nothing.
export const ABSENT = "absent";
export const ANYTHING = "anything";

export const UNCOVERED = {
  unseen: "not reviewed",
  edited: "changed since it was approved",
  laterPart: "only a later part of its change was approved",
} as const;

/** A review's say on the version `to` of a file. */
interface Verdict {
  path: string;
  to: string;
  /** An ISO 8601 time. */
  at: string;
}

export interface Step extends Verdict {
  from: string[];
}

export interface Objection extends Verdict {
  reason: string;
}

export interface ReviewRecord {
  steps: Step[];
  /** Findings, which end every earlier approval of their version. */
  objections: Objection[];
  /** Versions in a review that has not finished. */
  pending: Objection[];
}

type Side = { mode: string; hash: string } | null;

export const stateOf = (side: Side): string => (side ? `${side.mode}:${side.hash}` : ABSENT);

/** All that the reviews say about each path. */
export function byPath(records: Iterable<ReviewRecord>): Map<string, ReviewRecord> {
  const paths = new Map<string, ReviewRecord>();
  function about(path: string): ReviewRecord {
    const record = paths.get(path) ?? { steps: [], objections: [], pending: [] };
    paths.set(path, record);
    return record;
  }
  for (const { steps, objections, pending } of records) {
    for (const step of steps) about(step.path).steps.push(step);
    for (const objection of objections) about(objection.path).objections.push(objection);
    for (const version of pending) about(version.path).pending.push(version);
  }
  return paths;
}

function leadsTo(steps: readonly Step[], before: string, after: string): boolean {
  const reached = new Set([ANYTHING, before]);
  // A set's iterator also visits what is added on the way.
  for (const state of reached) {
    for (const step of steps) if (step.from.includes(state)) reached.add(step.to);
  }
  return reached.has(after);
}

/** Null for a change that is covered. `record` is that of its path. */
export function whyUncovered(
  change: { before: Side; after: Side },
  record: ReviewRecord | undefined,
): string | null {
  if (!record) return UNCOVERED.unseen;
  const { steps, objections, pending } = record;
  const [before, after] = [stateOf(change.before), stateOf(change.after)];
  const standing = steps.filter(
    (step) => !objections.some(({ to, at }) => to === step.to && at >= step.at),
  );
  if (leadsTo(standing, before, after)) return null;
  const unfinished = [...objections, ...pending].find(({ to }) => to === after);
  if (unfinished) return unfinished.reason;
  if (steps.some(({ to }) => to === after)) return UNCOVERED.laterPart;
  return steps.length > 0 ? UNCOVERED.edited : UNCOVERED.unseen;
}
