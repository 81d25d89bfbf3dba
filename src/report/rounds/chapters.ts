// The rounds as messages between author, user and reviewers, for every format that tells them.

import type { Decision, Notes } from "../../ledger/events.ts";
import {
  type Answer,
  type Attempt,
  pendingDecisions,
  pendingNotes,
  type Review,
  type Round,
  type TurnRecord,
} from "../../ledger/state.ts";
import { costOf } from "../../ledger/totals.ts";
import { costText, joined, moment } from "../format.ts";
import { toldDecision } from "../ledger.ts";
import { modelAndEffort } from "../overview.ts";
import { act, type Passage, passage } from "../passage.ts";
import { clonstPassages, warningPassages } from "./clonst-notes.ts";
import { type Message, type Telling, turnMessage } from "./turn.ts";

export interface Chapter {
  title: string;
  /** Null for what came after the last round that counts. */
  round: number | null;
  meta: string;
  messages: Message[];
}

const message = (role: Message["role"], speaker: string, passages: Passage[]): Message[] =>
  passages.length > 0 ? [{ role, speaker, verdict: null, meta: "", passages }] : [];

function declared({ changes_made, changes_rejected, responses }: Notes): Passage[] {
  return [
    ...passage("Changes made", changes_made),
    ...passage("Changes rejected", changes_rejected),
    ...responses.flatMap(({ id, action, reason, alternative }) => [
      act(`${id} ${action}`, reason, id),
      ...passage(`Alternative to ${id}`, alternative),
    ]),
  ];
}

function submissionMessages(
  context: string | null,
  before: Attempt | undefined,
  notes: Notes[],
  decisions: Decision[],
): Message[] {
  const isSameContext = context === before?.settings.context;
  const label = before ? "New context" : "Context";
  const changed = isSameContext ? [] : passage(label, context);
  return [
    ...message("user", "User", decisions.map(toldDecision)),
    ...message("author", "Author", [...changed, ...notes.flatMap(declared)]),
  ];
}

function turnMessages(
  review: Review,
  turns: readonly TurnRecord[],
  answers: readonly Answer[],
  telling: Telling,
): Message[] {
  const isStory = telling === "story";
  const standing = new Map(answers.map((answer) => [answer.turn, answer]));
  // A story lists the look-ups in one place, so a turn that only asked has nothing to add.
  const told = turns.filter(({ turn, lookedUp }) => !isStory || !lookedUp || standing.has(turn));
  const models = new Set(review.turns.map(modelAndEffort).filter(Boolean));
  const known = { model: isStory && models.size === 1, tokens: isStory && told.length === 1 };
  return told
    .toSorted((one, other) => (one.part ?? 0) - (other.part ?? 0))
    .map((turn) => turnMessage(turn, standing.get(turn.turn), { telling, known }));
}

function countedRound(review: Review, round: Round, telling: Telling): Chapter {
  const { number, attempt, notes, decisions } = round;
  const before = review.rounds.findLast((each) => each.number < number);
  const turns = review.turns.filter((turn) => turn.round === number);
  const isWholeCost = telling === "story" && turns.length === review.turns.length;
  const cost = isWholeCost ? null : costText(costOf(review, number));
  return {
    title: `Round ${number}`,
    round: number,
    meta: joined([moment(round.finishedAt), cost]),
    messages: [
      ...submissionMessages(attempt.settings.context, before?.attempt, notes, decisions),
      ...turnMessages(review, turns, round.answers, telling),
      ...message("clonst", "Clonst", clonstPassages(round, before, telling)),
    ],
  };
}

/** What came after the last round that counts: decisions, a submission, failed attempts. */
function sinceLastRound(review: Review, telling: Telling): Chapter[] {
  const last = review.rounds.at(-1);
  const turns = review.turns.filter(({ round }) => round > (last?.number ?? 0));
  const number = turns[0]?.round;
  const warnings = turns.flatMap(({ end }) => end?.warnings ?? []);
  if (number !== undefined) warnings.unshift(...(review.lastAttempt?.warnings ?? []));
  const messages = [
    ...submissionMessages(
      review.settings.context,
      last?.attempt,
      pendingNotes(review),
      pendingDecisions(review),
    ),
    ...turnMessages(review, turns, [], telling),
    ...message("clonst", "Clonst", warningPassages([...new Set(warnings)], telling)),
  ];
  if (number !== undefined) {
    const meta = costText(costOf(review, number));
    return [{ title: `Round ${number}, not completed`, round: null, meta, messages }];
  }
  const title = last ? `After round ${last.number}` : "Before the first round";
  return messages.length > 0 ? [{ title, round: null, meta: "", messages }] : [];
}

export const chaptersOf = (review: Review, telling: Telling): Chapter[] => [
  ...review.rounds.map((round) => countedRound(review, round, telling)),
  ...sinceLastRound(review, telling),
];
