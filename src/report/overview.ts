// What a reader needs before the findings: what was reviewed, by whom, and what limits the verdict.

import { uncheckedIn } from "../ledger/remaining.ts";
import { type Review, type Round, standingAnswers, type TurnRecord } from "../ledger/state.ts";
import { costOf } from "../ledger/totals.ts";
import { counted } from "../text/counted.ts";
import { duration, joined, moment, tokens } from "./format.ts";
import { type Passage, passage } from "./passage.ts";
import { standingDecisionsOf } from "./standing-decisions.ts";

/** By the name that an MCP client gives itself. Editors that run any vendor's model are unknown. */
const CLIENT_VENDORS: [RegExp, string][] = [
  [/claude/i, "anthropic"],
  [/codex/i, "openai"],
  [/gemini/i, "google"],
];

export const UNCHECKED = "Not verified, because the reviewer could not see the code";

export function modelAndEffort({ end }: TurnRecord): string {
  return [end?.model, end?.effort && `${end.effort} effort`].filter(Boolean).join(", ");
}

function reviewersOf(review: Review): string {
  const names = review.turns
    .filter(({ end }) => end?.reading)
    .map((turn) =>
      modelAndEffort(turn) ? `${turn.reviewer} (${modelAndEffort(turn)})` : turn.reviewer,
    );
  return [...new Set(names)].join("; ");
}

/** A name and a value. A fact with no value is left out. */
type Fact = [name: string, value: string | null | undefined];

function subjectFacts({ lastAttempt, rounds }: Review): Fact[] {
  const attempt = rounds.at(-1)?.attempt ?? lastAttempt;
  if (!attempt) return [];
  const { origin, files } = attempt.snapshot;
  const { target, content, project_path } = attempt.settings;
  const scope = target && [target.scope, target.ref].filter(Boolean).join(" ");
  return [
    ["Subject", joined([scope, origin && counted(files, "file"), content && "pasted content"])],
    ["Root", origin?.root],
    ["Branch", joined([origin?.branch, origin?.base && `base ${origin.base.slice(0, 12)}`])],
    ["Reviewer could read", project_path ?? "the subject alone"],
  ];
}

export function factsOf(review: Review): { name: string; value: string }[] {
  const { review_focus, max_rounds, plan } = review.settings;
  const { seconds, usage } = costOf(review);
  const facts: Fact[] = [
    ...subjectFacts(review),
    ["Focus", review_focus === "all" ? null : review_focus],
    ["Checked against plan", plan],
    ["Author", review.author ?? "command line"],
    ["Reviewer", reviewersOf(review)],
    ["Rounds", `${review.rounds.length}${max_rounds === null ? "" : ` (limit ${max_rounds})`}`],
    ["Time", duration(seconds)],
    ["Tokens", usage ? tokens(usage) : "not reported"],
    ["Started", moment(review.openedAt)],
    ["Thread", review.threadId],
  ];
  return facts.flatMap(([name, value]) => (value ? [{ name, value }] : []));
}

function sameVendor(review: Review): string | null {
  const vendor = CLIENT_VENDORS.find(([pattern]) => pattern.test(review.author ?? ""))?.[1];
  const ofThatVendor = review.turns.filter((turn) => turn.vendor === vendor && turn.end?.reading);
  if (ofThatVendor.length === 0) return null;
  const names = [...new Set(ofThatVendor.map(({ reviewer }) => reviewer))].join(", ");
  return `The author and ${names} are of one vendor (${vendor}), so they may share blind spots.`;
}

function adoptionCaution({ adoptedAtRound }: Review): string | null {
  if (adoptedAtRound === null) return null;
  return `Clonst took over a Codex session at round ${adoptedAtRound}. Earlier rounds are not on record.`;
}

/** What a round's verdict does not cover. */
export function gapsOf({ changedSince, attempt }: Round): Passage[] {
  const omitted = attempt.snapshot.omitted.map(({ file, reason }) => `${file} (${reason})`);
  return [
    ...passage("Edited while the reviewer worked, and not reviewed", changedSince, { code: true }),
    ...passage("Omitted, and not sent", omitted, { code: true }),
  ];
}

/** What to know before relying on the outcome. Earlier rounds keep their own remarks. */
export function cautionsOf(review: Review): Passage[] {
  const { rounds } = review;
  const round = rounds.at(-1);
  const dropped = rounds.flatMap(({ dropped: seats, number }) =>
    seats.map(
      (seat) => `${seat} was dropped in round ${number}. Its open findings passed to the rest.`,
    ),
  );
  const blocked = (round ? standingAnswers(round) : []).flatMap(({ reviewer, reading }) =>
    passage(`${reviewer} was blocked`, reading.blocked_by),
  );
  return [
    ...passage("PARTIAL HISTORY", adoptionCaution(review)),
    ...passage("Same vendor", sameVendor(review)),
    ...passage("Dropped reviewers", dropped),
    ...(round?.absent ?? []).flatMap(({ seat, failure }) =>
      passage(`${seat} was absent (${failure.kind})`, failure.message),
    ),
    ...blocked,
    ...passage(UNCHECKED, round && uncheckedIn(round)),
    ...standingDecisionsOf(review),
    ...passage("Warnings", round?.warnings),
    ...(round ? gapsOf(round) : []),
  ];
}
