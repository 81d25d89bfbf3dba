// What the author is told about the things that do not block.

import { ids } from "../../ledger/describe.ts";
import {
  checkAsksEveryPart,
  newMinorDefects,
  openMinorDefects,
  uncheckedIn,
  wayToCheck,
  type WayToCheck,
} from "../../ledger/remaining.ts";
import { appliedDecisions } from "../../ledger/standing.ts";
import { type Review, type Round, standingAnswers } from "../../ledger/state.ts";

const HOW_TO_CHECK: Record<WayToCheck, string> = {
  open_project: "call clonst_review with thread_id and project_path",
  ask_again: "call clonst_review with thread_id and changes_made, naming the code to look up",
  add_to_subject: "call clonst_review with thread_id, and the code in question as content",
};

function costOfOpening(round: Round): string[] {
  if (!checkAsksEveryPart(round)) return [];
  return ["Opening the project has every part reviewed again, so ask the user first."];
}

/** For a review that goes on. */
export function notesBeforeNextRound(review: Review, round: Round): string[] {
  const notes: string[] = [];
  const minor = newMinorDefects(review, round);
  if (minor.length > 0) {
    notes.push(
      `When you revise, also fix the minor defects ${ids(minor)}, where they are real, and answer them in responses.`,
    );
  }
  // While an answer is missing, opening the project would buy the finished ones again.
  const isComplete = round.absent.length === 0;
  if (isComplete && uncheckedIn(round).length > 0 && wayToCheck(round) === "open_project") {
    notes.push(
      "Add project_path to the next call, so that the reviewer can settle what is unchecked.",
      ...costOfOpening(round),
    );
  }
  if (standingAnswers(round).some(({ reading }) => reading.feedback)) {
    notes.push("Give the reviewer what reviewer_feedback asks for, if you can.");
  }
  return notes;
}

/** For a review that is done. */
export function notesBeforeClosing(review: Review, round: Round): string[] {
  const notes: string[] = [];
  if (uncheckedIn(round).length > 0) {
    notes.push(
      "The approval rests on the points in unchecked, which the reviewer could not verify.",
      `To have them checked, ${HOW_TO_CHECK[wayToCheck(round)]}; otherwise tell the user of them.`,
      ...costOfOpening(round),
    );
  }
  const minor = openMinorDefects(review);
  if (minor.length > 0) {
    notes.push(
      `Tell the user of the minor defects that remain (${ids(minor)}), where they are real. Fixing them needs one short round.`,
    );
  }
  const decisions = appliedDecisions(review);
  if (decisions.length > 0) {
    notes.push(`Tell the user of the standing decisions that applied (${ids(decisions)}).`);
  }
  const answers = standingAnswers(round);
  if (answers.some(({ risks }) => risks.length > 0)) {
    notes.push("Name the risks that remain in the summary.");
  }
  if (answers.some(({ reading }) => reading.feedback)) {
    notes.push("Pass on reviewer_feedback, and heed it in later reviews.");
  }
  return notes;
}
