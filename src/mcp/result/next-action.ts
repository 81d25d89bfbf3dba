import { hasUnreviewedSubmission, type Review, type Round } from "../../ledger/state.ts";
import { wayForward } from "../../ledger/way-forward.ts";
import { wayForwardForModel } from "../hints/way-forward.ts";
import { notesBeforeClosing, notesBeforeNextRound } from "./remaining.ts";

const NEW_ROUND_NEEDS =
  "A new round needs a changed subject or context, responses, changes_made, changes_rejected or decisions.";
const EDITED_MEANWHILE =
  "The files in changed_since were edited meanwhile and are unreviewed: a call with thread_id reviews them.";

const OF_A_PULL_REQUEST =
  "A fix to a pull request counts once it is pushed. If it is someone else's, change nothing and tell the user the findings. Nothing is posted until the user runs `clonst post`.";

/** `repeated` marks a call that brought nothing new and got the stored result. */
export function nextAction(review: Review, round: Round, repeated: boolean): string {
  const way = wayForward(review, round);
  const { reason } = way.situation;
  const isDone = reason === "consensus" || reason === "accepted";
  const isOutdated = hasUnreviewedSubmission(review);
  const sentences: string[] = [];
  if (repeated) sentences.push("Nothing new, so no reviewer was asked.");
  if (repeated && !isDone) sentences.push(NEW_ROUND_NEEDS);
  if (isOutdated) {
    sentences.push(
      `A later call brought changes that are unreviewed: this result is for round ${round.number} alone.`,
      "Call clonst_review with thread_id to go on with them.",
    );
  }
  // A repeated call has just read the subject and found it as it was reviewed.
  if (round.changedSince.length > 0 && !repeated) sentences.push(EDITED_MEANWHILE);
  if (!isDone && round.attempt.snapshot.origin?.pull) sentences.push(OF_A_PULL_REQUEST);
  if (!isDone) sentences.push(...notesBeforeNextRound(review, round));
  if (reason === "limit") sentences.push("max_rounds is reached without consensus.");
  if (!isDone || !isOutdated) sentences.push(wayForwardForModel(way));
  if (isDone && !isOutdated) sentences.push(...notesBeforeClosing(review, round));
  return sentences.join(" ");
}
