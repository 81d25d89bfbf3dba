// Turns what an answer demands and upholds into findings.

import { type Demand, type Reading, wordsOf } from "../../answer/schema.ts";
import type { HistoryEntry } from "../outcome.ts";
import { type Answer, type Finding, findingById } from "../state.ts";
import { maySpeakOf, type Speaker } from "./assign-findings.ts";
import { recordMinorDefects, withoutMinorRulings } from "./minor-defects.ts";
import { recordQuestions } from "./questions.ts";
import { repeatedFinding } from "./repeats.ts";
import { applyStandingDecision, settlingDecision, upheldAsDemand } from "./standing-decisions.ts";

type NamedSpeaker = Speaker & { reviewer: string };

const entry = (
  { attempt, reviewer }: NamedSpeaker,
  action: HistoryEntry["action"],
  text: string,
): HistoryEntry => ({ round: attempt.round, by: reviewer, action, text });

function reopen(finding: Finding): void {
  if (finding.status !== "waived") finding.status = "open";
}

function raiseFinding(speaker: NamedSpeaker, demand: Demand): Finding {
  const { review, conversation, reviewer } = speaker;
  const { repeats: _repeats, ...stated } = demand;
  const finding: Finding = {
    ...stated,
    id: `F${review.findings.length + 1}`,
    status: "open",
    reviewer,
    judges: [conversation.seat],
    part: conversation.part,
    failedRejections: 0,
    history: [entry(speaker, "raised", wordsOf(demand))],
  };
  review.findings.push(finding);
  return finding;
}

function repeatFinding(speaker: NamedSpeaker, demand: Demand, finding: Finding): Finding {
  finding.history.push(entry(speaker, "repeated", wordsOf(demand)));
  if (demand.severity === "critical") finding.severity = "critical";
  if (demand.anchored) {
    const { file, line, quote, anchored, excerpt } = demand;
    Object.assign(finding, { file, line, quote, anchored, excerpt });
  }
  reopen(finding);
  return finding;
}

function recordDemand(speaker: NamedSpeaker, demand: Demand): Finding {
  const known = repeatedFinding(speaker, demand);
  const finding = known ? repeatFinding(speaker, demand, known) : raiseFinding(speaker, demand);
  applyStandingDecision(speaker, demand, finding);
  return finding;
}

/** Returns the findings that the answer upholds. Whether one closes is decided later, for all. */
function recordRulings(speaker: NamedSpeaker, reading: Reading): Finding[] {
  const upheld: Finding[] = [];
  for (const { id, ruling, reason } of reading.rulings) {
    const finding = findingById(speaker.review, id);
    if (!finding || !maySpeakOf(speaker, finding)) continue;
    if (ruling !== "upheld" && finding.status !== "open") continue;
    finding.history.push(entry(speaker, ruling, reason));
    if (ruling !== "upheld") continue;
    reopen(finding);
    applyStandingDecision(speaker, finding, finding);
    upheld.push(finding);
  }
  return upheld;
}

/** An upheld id that is unknown, or another reviewer's, becomes a finding of this reviewer's own. */
function demandsFromUnknownIds(speaker: Speaker, reading: Reading): Demand[] {
  // Beside required changes, such an id is most likely the reviewer's own name for one of them.
  if (reading.required_changes.length > 0) return [];
  return reading.rulings.flatMap(({ id, ruling, reason }) => {
    const finding = findingById(speaker.review, id);
    const isKnown = finding !== undefined && maySpeakOf(speaker, finding);
    if (ruling !== "upheld" || isKnown) return [];
    return [upheldAsDemand(speaker, id, reason)];
  });
}

function waiverRisk({ attempt }: Speaker, finding: Finding): string {
  const words = finding.history.findLast(({ by }) => by !== "user")?.text;
  const decision = settlingDecision(attempt, finding);
  if (decision) return `${finding.id} is settled by the standing decision ${decision.id}: ${words}`;
  return `${finding.id} stays waived by the user, and was raised again: ${words}`;
}

export function recordAnswer(
  speaker: NamedSpeaker,
  reading: Reading,
): Pick<Answer, "objections" | "demandIds" | "risks"> {
  const unknown = demandsFromUnknownIds(speaker, withoutMinorRulings(speaker, reading));
  const upheld = recordRulings(speaker, reading);
  const demanded = reading.required_changes.map((demand) => recordDemand(speaker, demand));
  const adopted = unknown.map((demand) => recordDemand(speaker, demand));
  const objections = [...new Set([...upheld, ...demanded, ...adopted])];

  recordMinorDefects(speaker, speaker.reviewer, reading);
  const risks = recordQuestions(speaker.review, reading, speaker.reviewer, speaker.attempt);
  const waived = objections.filter(({ status }) => status === "waived");
  return {
    objections: objections.map(({ id }) => id),
    demandIds: demanded.map(({ id }) => id),
    risks: [...risks, ...waived.map((finding) => waiverRisk(speaker, finding))],
  };
}
