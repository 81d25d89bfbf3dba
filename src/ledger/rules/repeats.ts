import { isSameDemand } from "../../answer/sameness.ts";
import type { Demand } from "../../answer/schema.ts";
import { type Finding, findingById } from "../state.ts";
import { isJudgeOf, maySpeakOf, type Speaker } from "./assign-findings.ts";
import { settledAlike } from "./standing-decisions.ts";

/** The earlier finding that a required change restates, by its id or in the same words. */
export function repeatedFinding(speaker: Speaker, demand: Demand): Finding | undefined {
  const named = findingById(speaker.review, demand.repeats);
  if (named && maySpeakOf(speaker, named)) return named;
  const inSameWords = speaker.review.findings.find(
    (finding) => isSameDemand(finding, demand) && isJudgeOf(speaker, finding),
  );
  return inSameWords ?? settledAlike(speaker, demand);
}
