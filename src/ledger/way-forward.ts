import type { Choice, Shortfall, Situation, WayForward } from "../api/way-forward.ts";
import { absencesBySeat } from "./conversation/absences.ts";
import { disputeOver } from "./dispute.ts";
import { deadlockedFindings, type Reason, reasonForStep } from "./next-step.ts";
import { fixOrder } from "./state.ts";
import { type Answer, openFindings, openQuestions, type Review, type Round } from "./state.ts";

const idsOf = (items: readonly { id: string }[]): string[] => items.map(({ id }) => id);

function shortfallOf({ reviewer, reading }: Answer): Shortfall {
  if (reading.blocked_by) return { reviewer, cause: "blocked", by: reading.blocked_by };
  return { reviewer, cause: reading.defect ? "unreadable" : "inconsistent" };
}

function situationOf(review: Review, round: Round, reason: Reason): Situation {
  switch (reason) {
    case "limit":
      return { reason, dispute: disputeOver(review, openFindings(review)) };
    case "deadlock":
      return { reason, dispute: disputeOver(review, deadlockedFindings(review)) };
    case "absent": {
      const failures = absencesBySeat(round).map(({ seat, parts, failure }) => ({
        seat,
        parts,
        kind: failure.kind,
      }));
      return { reason, failures };
    }
    case "partial":
      return { reason, shortfalls: round.answers.filter(({ inFull }) => !inFull).map(shortfallOf) };
    case "stalled":
      return { reason, rounds: round.stalled };
    case "long":
      return { reason, rounds: round.number };
    case "consensus":
    case "accepted":
    case "question":
    case "findings":
      return { reason };
  }
}

function choicesAtLimit(review: Review, round: Round): Choice[] {
  const findings = idsOf(openFindings(review));
  const deadlocked = idsOf(deadlockedFindings(review));
  const allow: Choice = { kind: "allow_round", maxRounds: round.number + 1, findings, deadlocked };
  return findings.length > 0 ? [allow, { kind: "waive", findings }] : [allow];
}

function choicesOnFindings(review: Review): Choice[] {
  const deadlocked = idsOf(deadlockedFindings(review));
  if (deadlocked.length > 0) {
    return [
      { kind: "order_fix", findings: deadlocked },
      { kind: "waive", findings: deadlocked },
    ];
  }
  const open = openFindings(review);
  if (open.length === 0) return [];
  return [
    { kind: "fix", findings: idsOf(open), ordered: idsOf(open.filter(fixOrder)) },
    { kind: "reject", findings: idsOf(open) },
  ];
}

function choicesOnAbsence(round: Round): Choice[] {
  const seats = absencesBySeat(round).map(({ seat }) => seat);
  if (seats.length === 0) return [];
  const askAgain: Choice = { kind: "ask_absent", seats };
  const remaining = round.attempt.panel.filter((seat) => !seats.includes(seat));
  return remaining.length > 0 ? [askAgain, { kind: "drop_absent", seats, remaining }] : [askAgain];
}

function choicesFor(review: Review, round: Round, reason: Reason): Choice[] {
  if (reason === "consensus" || reason === "accepted") return [];
  const onFindings = reason === "limit" ? choicesAtLimit(review, round) : choicesOnFindings(review);
  const choices = [...onFindings, ...choicesOnAbsence(round)];
  if (choices.length > 0 || reason === "question") return choices;
  return [{ kind: reason === "partial" ? "ask_again" : "explain" }];
}

function pastedShare({ settings }: Review): WayForward["pasted"] {
  if (!settings.content) return "nothing";
  return settings.target ? "part" : "all";
}

/** After the latest round. A refusal passes its own `reason`, which the refused call decided. */
export function wayForward(
  review: Review,
  round: Round,
  reason: Reason = reasonForStep(review),
): WayForward {
  return {
    situation: situationOf(review, round, reason),
    choices: choicesFor(review, round, reason),
    questions: idsOf(openQuestions(review)),
    pasted: pastedShare(review),
  };
}
