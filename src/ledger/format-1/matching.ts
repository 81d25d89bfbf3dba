// Format 1, frozen: when two texts, or two required changes, were taken for the same.

import type { Demand } from "../../answer/schema.ts";
import { type Finding, findingById, type Review } from "../state.ts";

export function plainForm(text: string): string {
  const spaced = text.normalize("NFKC").toLowerCase().replaceAll(/\s+/g, " ").trim();
  return spaced.replace(/ ?[.?!。]$/, "");
}

export function matchKey({ file, quote, title }: Pick<Demand, "file" | "quote" | "title">): string {
  return JSON.stringify([file, quote?.replaceAll(/\s+/g, " ").trim() ?? null, plainForm(title)]);
}

export const concernsSeat = (finding: Finding | undefined, seat: string): boolean =>
  finding !== undefined && (finding.judges.includes(seat) || finding.status === "waived");

export function matchingFinding(review: Review, seat: string, demand: Demand): Finding | undefined {
  const named = findingById(review, demand.repeats);
  if (concernsSeat(named, seat)) return named;
  const key = matchKey(demand);
  return review.findings.find((each) => each.judges.includes(seat) && matchKey(each) === key);
}
