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

function submission(
  context: string | null,
  before: Attempt | undefined,
  notes: Notes[],
  decisions: Decision[],
): Message[] {
  const changed =
    context === before?.settings.context
      ? []
      : passage(before ? "New context" : "Context", context);
  return [
    ...message("user", "User", decisions.map(toldDecision)),
    ...message("author", "Author", [...changed, ...notes.flatMap(declared)]),
  ];
}

function access({ settings }: Attempt, before: Attempt | undefined): Passage[] {
  const [now, was] = [settings.project_path, before?.settings.project_path ?? null];
  return now === was
    ? []
    : passage(`Project ${now ? "opened" : "closed"} to the reviewer`, now ?? was, { code: true });
}

function remarks(round: Round, before: Round | undefined): Passage[] {
  const known = new Set(before ? gapsOf(before).map((gap) => JSON.stringify(gap)) : []);
  return [
    ...access(round.attempt, before?.attempt),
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
      ...submission(round.attempt.settings.context, before?.attempt, round.notes, round.decisions),
      ...turns.map((turn) => turnMessage(turn, standing.get(turn.turn))),
      ...message("clonst", "Clonst", remarks(round, before)),
    ],
  };
}

/** What has happened since the last round that counts: decisions, a submission, attempts that got no answer. */
function sinceLastRound(review: Review): Chapter[] {
  const last = review.rounds.at(-1);
  const turns = review.turns.filter(({ round }) => round > (last?.number ?? 0));
  const number = turns[0]?.round;
  const warnings =
    number === undefined
      ? []
      : [
          ...(review.lastAttempt?.warnings ?? []),
          ...turns.flatMap(({ end }) => end?.warnings ?? []),
        ];
  const messages = [
    ...submission(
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
