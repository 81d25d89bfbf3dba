// What a reader needs before the findings: what was reviewed, by whom, and what limits the verdict.

import { inParts } from "../api/parts.ts";
import type { Target } from "../api/subject.ts";
import { absencesBySeat } from "../ledger/conversation/absences.ts";
import { uncheckedIn } from "../ledger/remaining.ts";
import { type Review, type Round, standingAnswers, type TurnRecord } from "../ledger/state.ts";
import { costOf } from "../ledger/totals.ts";
import { counted } from "../text/counted.ts";
import { duration, joined, moment, tokens } from "./format.ts";
import { type Passage, passage } from "./passage.ts";
import { FAILURES, inPlainWords } from "./plain-words.ts";
import { latestAttempt } from "./reviewed.ts";
import { standingDecisionsOf } from "./standing-decisions.ts";
import { describeTarget } from "./target.ts";

/** By the name that an MCP client gives itself. Editors that run any vendor's model are unknown. */
const CLIENT_VENDORS: [RegExp, string][] = [
  [/claude/i, "anthropic"],
  [/codex/i, "openai"],
  [/gemini/i, "google"],
];

export const LEFT_OUT = "Left out, and not reviewed";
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

function subjectInWords(target: Target): string {
  return target.scope === "commit" ? `commit ${describeTarget(target)}` : describeTarget(target);
}

function readableBy(project: string | null, root: string | undefined): string {
  if (project === null) return "the subject alone";
  return project === root ? "the whole folder" : project;
}

function subjectFacts(review: Review): Fact[] {
  const attempt = latestAttempt(review);
  if (!attempt) return [];
  const { origin, parts } = attempt.snapshot;
  const { target, content, project_path } = attempt.settings;
  const subjects = [target && subjectInWords(target), content && "pasted text"];
  const split = parts ? `, in ${counted(parts.length, "part")}` : "";
  if (origin?.pull) {
    return [
      ["Subject", origin.pull.url + split],
      ["Commit", `${origin.pull.head.slice(0, 12)}, from ${origin.base?.slice(0, 12)}`],
      ["Reviewer could read", project_path ? "that commit" : "the subject alone"],
    ];
  }
  return [
    ["Subject", subjects.filter(Boolean).join(" and ") + split],
    ["Folder", origin?.root],
    ["Branch", joined([origin?.branch, origin?.base && `base ${origin.base.slice(0, 12)}`])],
    ["Reviewer could read", readableBy(project_path, origin?.root)],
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

const editedMeanwhile = ({ changedSince }: Round): Passage[] =>
  passage("Edited while the reviewer worked, and not reviewed", changedSince, { code: true });

/** What a round's verdict does not cover. Beyond `mostFiles`, those left out are only counted. */
export function gapsOf(round: Round, { asStored = false, mostFiles = Infinity } = {}): Passage[] {
  const { omitted } = round.attempt.snapshot;
  const lines = omitted
    .slice(0, mostFiles)
    .map(({ file, reason }) => `${file} (${asStored ? reason : inPlainWords(reason)})`);
  const rest = omitted.length - lines.length;
  if (rest > 0) lines.push(`and ${rest} more, which the report names`);
  return [...editedMeanwhile(round), ...passage(LEFT_OUT, lines, { code: true })];
}

function absenceCautions(round: Round): Passage[] {
  return absencesBySeat(round).flatMap(({ seat, parts, failure }) => {
    const label = `${inParts(seat, parts)} was absent: ${FAILURES[failure.kind]}`;
    return passage(label, inPlainWords(failure.message));
  });
}

/** One for each reviewer, however many of its parts were blocked. */
function blockedCautions(round: Round): Passage[] {
  const blocked = standingAnswers(round).filter(({ reading }) => reading.blocked_by);
  return [...new Set(blocked.map(({ reviewer }) => reviewer))].flatMap((name) => {
    const own = blocked.filter(({ reviewer }) => reviewer === name);
    const parts = own.map(({ part }) => part);
    const causes = new Set(own.flatMap(({ reading }) => reading.blocked_by ?? []));
    return passage(`${inParts(name, parts)} was blocked`, [...causes]);
  });
}

function droppedCautions({ rounds }: Review): Passage[] {
  const dropped = rounds.flatMap(({ dropped: seats, number }) =>
    seats.map(
      (seat) => `${seat} was dropped in round ${number}. Its open findings passed to the rest.`,
    ),
  );
  return passage("Dropped reviewers", dropped);
}

/** Without warnings and the messages of failures, which tell of the user's machine and account. */
export function publicCautionsOf(review: Review): Passage[] {
  const round = review.rounds.at(-1);
  const absences = round ? absenceCautions(round) : [];
  return [
    ...droppedCautions(review),
    ...absences.map(({ label }) => ({ label, texts: [] })),
    ...(round ? blockedCautions(round) : []),
    ...standingDecisionsOf(review),
  ];
}

/** What to know before relying on the outcome. Earlier rounds keep their own remarks. */
export function cautionsOf(review: Review): Passage[] {
  const round = review.rounds.at(-1);
  return [
    ...passage("PARTIAL HISTORY", adoptionCaution(review)),
    ...passage("Same vendor", sameVendor(review)),
    ...droppedCautions(review),
    ...(round ? [...absenceCautions(round), ...blockedCautions(round)] : []),
    ...passage(UNCHECKED, round && uncheckedIn(round)),
    ...standingDecisionsOf(review),
    ...passage("Warnings", round?.warnings.map(inPlainWords)),
    ...(round ? editedMeanwhile(round) : []),
  ];
}
