// Decides whether a call is worth a reviewer's time, and whose.

import { isDeepStrictEqual } from "node:util";
import { ClonstError } from "../api/error.ts";
import type { SnapshotSummary } from "../api/subject.ts";
import { ids } from "./describe.ts";
import type { Notes, RoundStart, Settings } from "./events.ts";
import { deadlockedFindings, hasConsensus, isAcceptedByUser, isAtLimit } from "./next-step.ts";
import { type ForeignFinding, hasUnshownFindings } from "./rules/inherit.ts";
import {
  openQuestions,
  pendingDecisions,
  pendingNotes,
  type Review,
  type Round,
  standingAnswers,
} from "./state.ts";
import { wayForward } from "./way-forward.ts";

/** A call, once its subject is read. Its decisions are already in the review. */
export interface Submission {
  settings: Settings;
  notes: Notes | null;
  /** Whether the call brought a decision, and whether one of those is a waiver. */
  decides: boolean;
  waives: boolean;
  panel: string[];
  snapshot: SnapshotSummary;
  inputs: string;
  project?: RoundStart["project"];
  /** What other reviews have open on this subject. */
  inherited?: ForeignFinding[];
}

export type Admission = {
  /** What the journal keeps of the call's notes. Null where it has them already, or they claim a fix that is not there. */
  notes: Notes | null;
} & (
  | { kind: "ask"; asked: string[]; retry: boolean }
  | { kind: "stored"; repeated: boolean }
  | { kind: "refused"; error: ClonstError }
);

/** The same call again, after its result was lost or a reviewer was absent, declares nothing new. */
function newNotes(
  review: Review,
  round: Round | undefined,
  { notes, inputs }: Submission,
): Notes | null {
  const unfinished =
    round?.attempt.inputs === inputs && (!review.collected || round.absent.length > 0);
  const known = [...pendingNotes(review), ...(unfinished ? round.notes : [])];
  return known.some((each) => isDeepStrictEqual(each, notes)) ? null : notes;
}

function pause(review: Review, round: Round): ClonstError | null {
  const waiting = [...deadlockedFindings(review), ...openQuestions(review)];
  if (waiting.length === 0) return null;
  const questions = openQuestions(review).map(({ id, text }) => `\n${id}: ${text}`);
  const message = `The review waits for a decision on ${ids(waiting)}.`;
  const reason = deadlockedFindings(review).length > 0 ? "deadlock" : "question";
  return new ClonstError("decision_pending", message + questions.join(""), {
    hint: { kind: "way_forward", way: wayForward(review, round, reason) },
  });
}

function roundLimit(review: Review, round: Round, { max_rounds }: Settings): ClonstError | null {
  if (!isAtLimit(review, max_rounds)) return null;
  return new ClonstError(
    "round_limit",
    `This review has reached its limit of rounds, ${max_rounds}, so this submission was not reviewed.`,
    {
      hint: { kind: "way_forward", way: wayForward(review, round, "limit") },
    },
  );
}

function unchangedFix(
  round: Round,
  { settings, snapshot, project }: Submission,
  notes: Notes | null,
): ClonstError | null {
  const claimed =
    notes?.responses.filter(({ action }) => action === "fixed").map(({ id }) => id) ?? [];
  const unchanged = snapshot.subject_hash === round.attempt.snapshot.subject_hash;
  if (claimed.length === 0 || !unchanged || project?.path) return null;
  const scope = settings.target?.scope ?? null;
  const root = snapshot.origin?.root ?? null;
  return new ClonstError(
    "nothing_to_review",
    `${claimed.join(", ")} is said to be fixed, but the subject is the same as in round ${round.number}.`,
    {
      hint: { kind: "include_fix", scope, root },
    },
  );
}

/** Where every seat has answered these very inputs in full, do those answers still serve? */
function answersStillServe(review: Review, call: Submission, notes: Notes | null): boolean {
  if (hasConsensus(review) || isAcceptedByUser(review)) {
    // Without consensus, the user's answer to a question may win the reviewer over, if a round is left.
    const worthAsking =
      call.decides && !hasConsensus(review) && !isAtLimit(review, call.settings.max_rounds);
    return call.waives || (notes === null && !worthAsking);
  }
  return notes === null && pendingNotes(review).length + pendingDecisions(review).length === 0;
}

export function admit(review: Review | null, call: Submission): Admission {
  const round = review?.rounds.at(-1);
  const notes = review ? newNotes(review, round, call) : call.notes;
  if (!review || !round) return { kind: "ask", asked: call.panel, retry: false, notes };

  // No earlier answer serves where there are findings that its reviewer never saw.
  const hasNewFindings = Boolean(call.inherited?.length) || hasUnshownFindings(review);
  const sameInputs = round.attempt.inputs === call.inputs && !hasNewFindings;
  const declares = notes !== null || pendingNotes(review).length > 0;
  const bringsNothing = sameInputs && !declares && pendingDecisions(review).length === 0;
  const inFull = standingAnswers(round).filter((answer) => answer.inFull);
  const owing = call.panel.filter((seat) => !inFull.some((answer) => answer.seat === seat));
  if (sameInputs && owing.length === 0 && answersStillServe(review, call, notes)) {
    return { kind: "stored", repeated: review.collected && !call.decides, notes };
  }

  const limit = roundLimit(review, round, call.settings);
  const retry =
    sameInputs && round.absent.length > 0 && (bringsNothing || (limit !== null && notes === null));
  // An answer that was paid for and never seen is handed over before anything more is bought.
  if (bringsNothing && !review.collected && (!retry || pause(review, round))) {
    return { kind: "stored", repeated: false, notes };
  }

  const error = (retry ? null : limit) ?? pause(review, round);
  if (error) return { kind: "refused", error, notes };
  if (retry) return { kind: "ask", asked: round.absent.map(({ seat }) => seat), retry, notes };
  const unchanged = unchangedFix(round, call, notes);
  if (unchanged) return { kind: "refused", error: unchanged, notes: null };
  return { kind: "ask", asked: bringsNothing ? owing : call.panel, retry, notes };
}
