// What one review says about versions of files.

import { nextStep } from "../ledger/next-step.ts";
import { hasUnshownFindings } from "../ledger/rules/inherit.ts";
import { type Attempt, openQuestions, type Review, type Round } from "../ledger/state.ts";
import { openBlobs, unlessMissing } from "../store/blobs.ts";
import type { Home } from "../store/home.ts";
import { loadSnapshot, type Snapshot } from "../subject/snapshot.ts";
import { type Approval, approvalIn } from "./approval.ts";
import {
  isOpenAfter,
  isLiftedIn,
  type Objection,
  objectionId,
  versionsMeantBy,
} from "./objections.ts";
import { approvedSteps } from "./steps.ts";
import {
  type FileVersion,
  pastedVersion,
  type ShownVersion,
  versionId,
  versionsShownIn,
} from "./versions.ts";

export interface VersionRecord {
  file: FileVersion;
  /** The versions from which a change to this one is approved. */
  approvedFrom: Map<string, Approval>;
  /** The findings that are open on it, by `objectionId`. */
  objections: Map<string, Objection>;
  /** The `objectionId` of each finding that a ruling or a waiver lifted from it. */
  lifted: Set<string>;
  /** It is in the latest round, and the review is neither finished nor closed. */
  isPending: boolean;
}

export interface ReviewRecord {
  review: Review;
  /** By `versionId`. */
  versions: Map<string, VersionRecord>;
  /** The rounds whose snapshot was deleted or altered. */
  lostRounds: Round[];
}

export function recordOf(home: Home, review: Review): ReviewRecord {
  const record: ReviewRecord = { review, versions: new Map(), lostRounds: [] };
  const earlier: Snapshot[] = [];
  for (const round of review.rounds) {
    const { snapshot, shown } = subjectOf(home, review, round.attempt);
    if (shown.length === 0) record.lostRounds.push(round);
    recordFindings(record, round, shown);
    if (!snapshot) continue;
    if (approves(review, round)) {
      recordApproval(record, approvalIn(review, round), { snapshot, earlier });
    } else if (round === review.rounds.at(-1) && !review.closed) {
      for (const file of shown) recordFor(record, file).isPending = true;
    }
    earlier.push(snapshot);
  }
  return record;
}

/** The journal itself identifies pasted text, so only files need their snapshot. */
function subjectOf(
  home: Home,
  { threadId }: Review,
  attempt: Attempt,
): { snapshot: Snapshot | null; shown: ShownVersion[] } {
  const { content } = attempt.settings;
  if (attempt.snapshot.origin === null && content) {
    return { snapshot: null, shown: [{ ...pastedVersion(content.hash), name: null }] };
  }
  const blobs = openBlobs(home, threadId);
  const snapshot = unlessMissing(() => loadSnapshot(blobs, attempt.snapshot.key));
  return { snapshot, shown: snapshot ? versionsShownIn(snapshot) : [] };
}

function recordFor({ versions }: ReviewRecord, file: FileVersion): VersionRecord {
  const id = versionId(file);
  const record = versions.get(id) ?? {
    file,
    approvedFrom: new Map(),
    objections: new Map(),
    lifted: new Set(),
    isPending: false,
  };
  versions.set(id, record);
  return record;
}

/** A review that goes on to further work keeps what it had approved. */
function approves(review: Review, round: Round): boolean {
  const hasGoneOn = round !== review.rounds.at(-1) || hasUnshownFindings(review);
  const step = hasGoneOn ? round.step : nextStep(review);
  const isAskedLater = openQuestions(review).every((question) => question.round > round.number);
  return step === "done" && isAskedLater;
}

function recordApproval(
  record: ReviewRecord,
  approval: Approval,
  { snapshot, earlier }: { snapshot: Snapshot; earlier: Snapshot[] },
): void {
  const { repository, base } = snapshot.source?.origin ?? {};
  if (!repository) return;
  // If the repository was moved between two rounds, their common base shows that it is the same.
  const inRepository = earlier.filter(
    ({ source }) =>
      source?.origin.repository === repository || (base && source?.origin.base === base),
  );
  for (const { path, from, to } of approvedSteps(snapshot, inRepository)) {
    const { approvedFrom } = recordFor(record, { repository, path, version: to });
    for (const version of from) approvedFrom.set(version, approval);
  }
}

/** Where several rounds show one version, the last of them has the say. */
function recordFindings(record: ReviewRecord, round: Round, shown: ShownVersion[]): void {
  const { review } = record;
  for (const finding of review.findings) {
    const objection = { threadId: review.threadId, folder: review.folder, finding };
    const id = objectionId(objection);
    if (isOpenAfter(review, finding, round)) {
      for (const file of versionsMeantBy(finding, shown)) {
        recordFor(record, file).objections.set(id, objection);
      }
      for (const file of shown) recordFor(record, file).lifted.delete(id);
    } else if (isLiftedIn(finding, round)) {
      for (const file of shown) {
        const { objections, lifted } = recordFor(record, file);
        objections.delete(id);
        lifted.add(id);
      }
    }
  }
}
