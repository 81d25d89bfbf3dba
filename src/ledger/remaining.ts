// What is left after a round, though it does not block.

import type { MinorDefect } from "./outcome.ts";
import { isInOwnPart, type Speaker } from "./rules/assign-findings.ts";
import { type Answer, type Review, type Round, standingAnswers } from "./state.ts";

export const openMinorDefects = (review: Review): MinorDefect[] =>
  review.minorDefects.filter(({ status }) => status === "open");

export const newMinorDefects = (review: Review, round: Round): MinorDefect[] =>
  openMinorDefects(review).filter((defect) => defect.round === round.number);

/** The suspicions that a reviewer would block on, and could not verify. */
export function uncheckedIn(round: Round): string[] {
  return [...new Set(standingAnswers(round).flatMap(({ reading }) => reading.unchecked))];
}

/** What this conversation could not verify in its last answer. */
export function earlierUnchecked(speaker: Speaker): string[] {
  const isOwn = ({ seat, part }: Answer): boolean =>
    seat === speaker.conversation.seat && isInOwnPart(speaker, { part, file: null });
  const byRound = speaker.review.rounds.map((round) => standingAnswers(round).filter(isOwn));
  const latest = byRound.findLast((answers) => answers.length > 0) ?? [];
  return [...new Set(latest.flatMap(({ reading }) => reading.unchecked))];
}

export type WayToCheck =
  | "open_project"
  /** The project is open, and a further round brings further look-ups. */
  | "ask_again"
  /** The user's settings keep every project closed. */
  | "add_to_subject";

export function wayToCheck({ attempt }: Round): WayToCheck {
  if (attempt.settings.project_path !== null) return "ask_again";
  return attempt.project?.may_open === false ? "add_to_subject" : "open_project";
}

/** No part keeps an answer that was given with the project closed. */
export const checkAsksEveryPart = (round: Round): boolean =>
  round.attempt.snapshot.parts !== undefined && wayToCheck(round) === "open_project";
