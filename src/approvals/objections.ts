// When a finding counts against the versions that a round showed.

import type { Finding, Review, Round } from "../ledger/state.ts";
import type { ShownVersion } from "./versions.ts";

/** A finding that stands against a version, and the review that holds it. */
export interface Objection {
  threadId: string;
  finding: Finding;
}

/** Where the finding was first raised. Each review that takes it over gives it another id. */
export const firstRaisedAs = ({
  threadId,
  finding,
}: Objection): { thread_id: string; id: string } => ({ thread_id: threadId, id: finding.id });

/** Equal for a finding and for all copies of it in other reviews. */
export function objectionId(objection: Objection): string {
  const { thread_id, id } = firstRaisedAs(objection);
  return `${thread_id}/${id}`;
}

/** The reviewer took it back, or the user overruled it. It then counts against no round. */
export const isOverruled = ({ status }: Finding): boolean =>
  status === "withdrawn" || status === "waived";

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
