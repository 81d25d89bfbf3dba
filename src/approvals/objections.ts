// When a finding counts against the versions that a round showed.

import type { Finding, Review, Round } from "../ledger/state.ts";
import type { ShownVersion } from "./versions.ts";

/** A finding that stands against a version, and the review that holds it. */
export interface Objection {
  threadId: string;
  /** Where that review's author was working. */
  folder: string;
  finding: Finding;
}

/** Equal for a finding and for the copies that other reviews took over under ids of their own. */
export function objectionId({ threadId, finding }: Omit<Objection, "folder">): string {
  const first = finding.inherited_from ?? { thread_id: threadId, id: finding.id };
  return `${first.thread_id}/${first.id}`;
}

/** The reviewer took it back, or the user overruled it. It then counts against no round. */
const isOverruled = ({ status }: Finding): boolean => status === "withdrawn" || status === "waived";

const isRaisedBy = ({ history }: Finding, round: Round): boolean =>
  (history[0]?.round ?? 0) <= round.number;

/** A resolved finding was right about the rounds before its fix, so it stays open on those. */
export function isOpenAfter(review: Review, finding: Finding, round: Round): boolean {
  if (isOverruled(finding) || !isRaisedBy(finding, round)) return false;
  if (round === review.rounds.at(-1)) return finding.status === "open";
  if (round.openFindings === 0) return false;
  if (finding.status === "open") return true;
  const ruling = finding.history.findLast(({ action }) => action === "resolved");
  return round.number < (ruling?.round ?? Infinity);
}

/** Of a finding that is not open after the round. A ruling on other versions lifts nothing here. */
export function isLiftedIn(finding: Finding, round: Round): boolean {
  if (isOverruled(finding)) return true;
  return finding.history
    .filter((entry) => entry.round === round.number)
    .some(({ action }) => action === "resolved" || action === "withdrawn");
}

/** A finding that names none of the files may be about any of them. */
export function versionsMeantBy({ file }: Finding, shown: readonly ShownVersion[]): ShownVersion[] {
  const named = shown.filter(({ name }) => name !== null && name === file);
  return named.length > 0 ? named : [...shown];
}
