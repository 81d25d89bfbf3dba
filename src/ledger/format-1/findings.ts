// Format 1, frozen: how an answer raised, repeated and upheld findings.

import { bareDemand, type Demand, type Reading, wordsOf } from "../../answer/schema.ts";
import { type Finding, findingById, type Review } from "../state.ts";
import { concernsSeat, matchingFinding } from "./matching.ts";

export interface Voice {
  seat: string;
  reviewer: string;
  round: number;
}

function replayDemand(review: Review, { seat, reviewer, round }: Voice, demand: Demand): Finding {
  const { title, detail, severity, file, line, quote, anchored, excerpt } = demand;
  const place = { file, line, quote, anchored, excerpt };
  const said = { round, by: reviewer, text: wordsOf(demand) };
  const earlier = matchingFinding(review, seat, demand);
  if (earlier) {
    earlier.history.push({ ...said, action: "repeated" });
    if (severity === "critical") earlier.severity = severity;
    if (anchored) Object.assign(earlier, place);
    if (earlier.status !== "waived") earlier.status = "open";
    return earlier;
  }
  const raised: Finding = {
    id: `F${review.findings.length + 1}`,
    title,
    detail,
    severity,
    ...place,
    reviewer,
    status: "open",
    part: null,
    judges: [seat],
    history: [{ ...said, action: "raised" }],
    failedRejections: 0,
  };
  review.findings.push(raised);
  return raised;
}

function replayRulings(review: Review, voice: Voice, { rulings }: Reading): Finding[] {
  return rulings.flatMap(({ id, ruling, reason }) => {
    const finding = findingById(review, id);
    if (!finding || !concernsSeat(finding, voice.seat)) return [];
    const upholds = ruling === "upheld";
    if (upholds && finding.status !== "waived") finding.status = "open";
    if (upholds || finding.status === "open") {
      finding.history.push({
        round: voice.round,
        by: voice.reviewer,
        action: ruling,
        text: reason,
      });
    }
    return upholds ? [finding] : [];
  });
}

export function replayFindings(
  review: Review,
  voice: Voice,
  reading: Reading,
): { objections: Finding[]; demandIds: string[] } {
  const strays = reading.rulings
    .filter(({ ruling }) => ruling === "upheld")
    .filter(({ id }) => !concernsSeat(findingById(review, id), voice.seat))
    .map(({ id, reason }) => bareDemand(reason || `${id} is upheld`));
  const stated = reading.required_changes;
  const demands = stated.length > 0 ? stated : strays;

  const upheld = replayRulings(review, voice, reading);
  const demanded = demands.map((demand) => replayDemand(review, voice, demand));
  return {
    objections: [...new Set([...upheld, ...demanded])],
    demandIds: demanded.slice(0, stated.length).map(({ id }) => id),
  };
}
