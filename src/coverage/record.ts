// What a review says about versions of files.
import { nextStep } from "../review/next-step.ts";
import { openFindings, openQuestions, type Review } from "../review/state.ts";
import { MissingBlob, openBlobs } from "../store/blobs.ts";
import type { Home } from "../store/home.ts";
import { loadSnapshot, type Snapshot } from "../subject/snapshot.ts";
import { statesIn, type Step, stepsOf, type Verdict } from "./steps.ts";

export interface Objection extends Verdict {
  reason: string;
}

export interface ReviewRecord {
  steps: Step[];
  /** Open findings, which end every earlier approval of their version. */
  objections: Objection[];
  /** Versions in a review that has not finished. */
  pending: Objection[];
}

export function recordOf(home: Home, review: Review, repository: string): ReviewRecord {
  const blobs = openBlobs(home, review.threadId);
  function load(key: string): Snapshot[] {
    try {
      const snapshot = loadSnapshot(blobs, key);
      return snapshot.source?.origin.repository === repository ? [snapshot] : [];
    } catch (error) {
      if (error instanceof MissingBlob) return [];
      throw error;
    }
  }
  const record: ReviewRecord = { steps: [], objections: [], pending: [] };
  const round = review.rounds.at(-1);
  const [last] = round ? load(round.attempt.snapshot.key) : [];
  if (!round || !last) return record;
  const at = round.finishedAt;
  if (nextStep(review) === "done" && openQuestions(review).length === 0) {
    const earlier = review.rounds.slice(0, -1).flatMap(({ attempt }) => load(attempt.snapshot.key));
    return { ...record, steps: stepsOf(last, earlier, at) };
  }
  const states = statesIn(last);
  const paths = new Set(states.map(({ path }) => path));
  for (const { path, after: to } of states) {
    // A finding that names none of the files may be about any of them.
    const finding = openFindings(review).find(({ file }) => file === path || !paths.has(file ?? ""));
    if (finding) record.objections.push({ path, to, at, reason: `${finding.id} is open in review ${review.threadId}` });
    else record.pending.push({ path, to, at, reason: `review ${review.threadId} is not finished` });
  }
  return record;
}
