// What a review says about versions of files.
import { nextStep } from "../ledger/next-step.ts";
import { type Finding, openQuestions, type Review, type Round } from "../ledger/state.ts";
import { unlessMissing, openBlobs } from "../store/blobs.ts";
import type { Home } from "../store/home.ts";
import { loadSnapshot, type Snapshot } from "../subject/snapshot.ts";
import type { Objection, ReviewRecord } from "./chain.ts";
import { statesIn, stepsOf } from "./steps.ts";

export function recordOf(home: Home, review: Review, repository: string): ReviewRecord {
  const record: ReviewRecord = { steps: [], objections: [], pending: [] };
  const earlier: Snapshot[] = [];
  for (const round of review.rounds) {
    const snapshot = snapshotOf(home, review, round);
    if (snapshot?.source?.origin.repository !== repository) continue;
    const at = round.finishedAt;
    if (approves(review, round)) record.steps.push(...stepsOf(snapshot, earlier, at));
    else if (round === review.rounds.at(-1)) {
      const reason = `review ${review.threadId} is not finished`;
      record.pending = statesIn(snapshot).map(({ path, after }) => ({
        path,
        to: after,
        at,
        reason,
      }));
    }
    record.objections.push(...objectionsIn(review, round, snapshot));
    earlier.push(snapshot);
  }
  return record;
}

function snapshotOf(home: Home, { threadId }: Review, { attempt }: Round): Snapshot | null {
  return unlessMissing(() => loadSnapshot(openBlobs(home, threadId), attempt.snapshot.key));
}

/** A review that goes on to further work keeps what it had approved. */
function approves(review: Review, round: Round): boolean {
  const step = round === review.rounds.at(-1) ? nextStep(review) : round.step;
  return (
    step === "done" && openQuestions(review).every((question) => question.round > round.number)
  );
}

function objectionsIn(review: Review, round: Round, snapshot: Snapshot): Objection[] {
  // A resolved finding was right about the version that it was raised against, so going back to that is no approval.
  const stands = ({ id, status }: Finding): boolean =>
    (status === "open" && round === review.rounds.at(-1)) ||
    ((status === "open" || status === "resolved") &&
      round.answers.some(({ objections }) => objections.includes(id)));
  const findings = review.findings.filter(stands);
  const states = statesIn(snapshot);
  const paths = new Set(states.map(({ path }) => path));
  return states.flatMap(({ path, after }) => {
    // A finding that names none of the files may be about any of them.
    const finding = findings.find(({ file }) => file === path || !paths.has(file ?? ""));
    if (!finding) return [];
    const says = finding.status === "open" ? "is open" : "was raised against this version";
    return {
      path,
      to: after,
      at: round.finishedAt,
      reason: `${finding.id} ${says} in review ${review.threadId}`,
    };
  });
}
