// Findings and questions as the reports tell them.

import { inParts } from "../api/parts.ts";
import { FINDING_STATUSES } from "../api/vocabulary.ts";
import { groupedByPlace } from "../ledger/describe.ts";
import type { Decision } from "../ledger/events.ts";
import type { Finding, HistoryEntry, Question, Review } from "../ledger/state.ts";
import { act, type Passage, passage } from "./passage.ts";
import { isFinding, type Point } from "./points.ts";

const ACTIONS: Record<HistoryEntry["action"], string> = {
  raised: "raised it",
  repeated: "raised it again",
  upheld: "upheld it",
  resolved: "ruled it resolved",
  withdrawn: "withdrew it",
  fixed: "declared it fixed",
  rejected: "rejected it",
  fix: "ordered the fix",
  waive: "waived it",
  reopened: "opened it again",
};

export const QUOTE_NOT_FOUND = "quote not found";

const isCritical = ({ severity }: Finding): boolean => severity === "critical";

/** Those at one place stand together. */
export const criticalFirst = (findings: readonly Finding[]): Finding[] => [
  ...groupedByPlace(findings.filter(isCritical)),
  ...groupedByPlace(findings.filter((finding) => !isCritical(finding))),
];

/** Open ones, then closed ones. */
export function orderedFindings({ findings }: Review): Finding[] {
  const [open = [], ...closed] = FINDING_STATUSES.map((status) =>
    findings.filter((finding) => finding.status === status),
  );
  return [...criticalFirst(open), ...criticalFirst(closed.flat())];
}

export const countCritical = (findings: readonly Finding[]): number =>
  findings.filter(isCritical).length;

/** Such as "2 open (1 critical), 1 waived". */
export function tally({ findings }: Review): string {
  const counts = FINDING_STATUSES.flatMap((status) => {
    const those = findings.filter((finding) => finding.status === status);
    const critical = countCritical(those);
    if (those.length === 0) return [];
    return `${those.length} ${status}${critical > 0 ? ` (${critical} critical)` : ""}`;
  });
  return counts.join(", ");
}

export function toldEntry({ rounds }: Review, { id }: Finding, entry: HistoryEntry): Passage[] {
  const { round, by, action, text, alternative } = entry;
  const last = rounds.at(-1)?.number ?? 0;
  // A waiver can end a review, and then the round that it was meant for never takes place.
  const when = round > last ? `After round ${last}` : `Round ${round}`;
  return [
    act(`${when}: ${by} ${ACTIONS[action]}`, text, id),
    ...passage("Alternative offered", alternative),
  ];
}

/** A speaker's own words again, or the demand again. Another who gives the same reason is quoted. */
function isRepetition(entry: HistoryEntry, earlier: readonly HistoryEntry[]): boolean {
  return earlier.some(
    ({ by, action, text }) => text === entry.text && (by === entry.by || action === "raised"),
  );
}

/** All that happened after the finding was raised. Words that were only repeated are left out. */
export function historyOf(review: Review, finding: Finding): Passage[] {
  const { history } = finding;
  const entries = history.map((entry, index) => {
    const isRepeat = isRepetition(entry, history.slice(0, index));
    return isRepeat ? { ...entry, text: "" } : entry;
  });
  return entries.slice(1).flatMap((entry) => toldEntry(review, finding, entry));
}

const RULINGS = { fix: "must be fixed", waive: "waived" };

export function toldDecision({ id, answer, ruling, relayed }: Decision): Passage {
  const what = ruling === null ? "answered" : RULINGS[ruling];
  const how = relayed ? ", relayed by the author" : "";
  return act(`${id} ${what}${how}`, answer, id);
}

/** A question that doubts a standing decision has that decision's words at the end of its text. */
export function reasonFor({ asked, text, challenges }: Question): Passage[] {
  const decision = challenges ? text.slice(text.lastIndexOf("The standing decision is")) : null;
  return [...passage("Why it matters", asked.why_now), ...passage("Background", decision)];
}

/** A question's reason and options, apart from the question itself. */
export function reasonAndOptions(question: Question): Passage[] {
  const { asked } = question;
  const options = asked.options.map(({ label, effect }) =>
    effect ? `${label}: ${effect}` : label,
  );
  return [...reasonFor(question), ...passage("Options", options)];
}

/** Such as "codex (part 2) in round 1". */
export function originOf(point: Point): string {
  const round = isFinding(point) ? point.history[0]?.round : point.round;
  return `${inParts(point.reviewer, [point.part])} in round ${round}`;
}

const MOST_POINTS_AT_A_GLANCE = 5;
const MOST_ROUNDS_AT_A_GLANCE = 3;

/** A long report gets an index, and the page folds its earlier rounds. */
export const isLong = ({ findings, minorDefects, rounds }: Review): boolean =>
  findings.length + minorDefects.length > MOST_POINTS_AT_A_GLANCE ||
  rounds.length > MOST_ROUNDS_AT_A_GLANCE;
