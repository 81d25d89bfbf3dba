// The rounds as messages between author, user and reviewers, for every format that tells them.

import type { Decision, Notes } from "../ledger/events.ts";
import {
  type Attempt,
  pendingDecisions,
  pendingNotes,
  type Review,
  type Round,
} from "../ledger/state.ts";
import { costOf } from "../ledger/totals.ts";
import { costText, joined, moment } from "./format.ts";
import { toldDecision } from "./ledger.ts";
import { gapsOf } from "./overview.ts";
import { act, type Passage, passage } from "./passage.ts";
import { type Message, turnMessage } from "./turn.ts";

export interface Chapter {
  title: string;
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

function projectAccessChange({ settings }: Attempt, before: Attempt | undefined): Passage[] {
  const now = settings.project_path;
  const was = before?.settings.project_path ?? null;
  if (now === was) return [];
  const label = now ? "Project opened to the reviewer" : "Project closed to the reviewer";
  return passage(label, now ?? was, { code: true });
}

function clonstPassages(round: Round, before: Round | undefined): Passage[] {
  const known = new Set(before ? gapsOf(before).map((gap) => JSON.stringify(gap)) : []);
  return [
    ...projectAccessChange(round.attempt, before?.attempt),
    ...passage("Dropped from the panel", round.dropped),
    ...passage(
      "Not asked again; the earlier answer stands",
      round.carried.map(({ reviewer }) => reviewer),
    ),
    ...passage(
      "Absent",
      round.absent.map(({ seat, failure }) => `${seat} (${failure.kind})`),
    ),
    ...passage("Warnings", round.warnings),
    ...gapsOf(round).filter((gap) => !known.has(JSON.stringify(gap))),
  ];
}

function countedRound(review: Review, round: Round, before: Round | undefined): Chapter {
  const turns = review.turns.filter((turn) => turn.round === round.number);
  const standing = new Map(round.answers.map((answer) => [answer.turn, answer]));
  return {
    title: `Round ${round.number}`,
    meta: joined([moment(round.finishedAt), costText(costOf(review, round.number))]),
    messages: [
      ...submissionMessages(
        round.attempt.settings.context,
        before?.attempt,
        round.notes,
        round.decisions,
      ),
      ...turns.map((turn) => turnMessage(turn, standing.get(turn.turn))),
      ...message("clonst", "Clonst", clonstPassages(round, before)),
    ],
  };
}

/** What came after the last round that counts: decisions, a submission, failed attempts. */
function sinceLastRound(review: Review): Chapter[] {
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
    ...turns.map((turn) => turnMessage(turn)),
    ...message("clonst", "Clonst", passage("Warnings", [...new Set(warnings)])),
  ];
  if (number !== undefined) {
    return [
      { title: `Round ${number}, not completed`, meta: costText(costOf(review, number)), messages },
    ];
  }
  const title = last ? `After round ${last.number}` : "Before the first round";
  return messages.length > 0 ? [{ title, meta: "", messages }] : [];
}

export const chaptersOf = (review: Review): Chapter[] => [
  ...review.rounds.map((round, index) => countedRound(review, round, review.rounds[index - 1])),
  ...sinceLastRound(review),
];
