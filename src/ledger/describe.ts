// Plain-text views of a review that results, prompts and reports share.

import { wordsOf } from "../answer/schema.ts";
import type { Step } from "../api/vocabulary.ts";
import { nextStep } from "./next-step.ts";
import type { Finding, Review } from "./state.ts";

export const ids = (items: readonly { id: string }[]): string =>
  items.map(({ id }) => id).join(", ");

export function placeOf({ file, line }: Pick<Finding, "file" | "line">): string {
  if (line === null) return file ?? "";
  return file === null ? `line ${line}` : `${file}:${line}`;
}

export function describeFinding(finding: Finding, showReviewer = false): string {
  const tags: string[] = [finding.severity];
  if (showReviewer) tags.push(finding.reviewer);
  if (finding.anchored === false) tags.push("quote not found");
  const head = `${finding.id} [${tags.join(", ")}] ${placeOf(finding)}`.trim();
  return `${head}: ${wordsOf(finding)}`;
}

/** With what its reviewer last added, without which the author would fix blind. */
export function describeOpenFinding(finding: Finding, showReviewer: boolean): string {
  const added = finding.history.filter(
    ({ action }) => action === "upheld" || action === "repeated",
  );
  const latest = added.filter(
    ({ round, text }) => round === added.at(-1)?.round && text && text !== wordsOf(finding),
  );
  return [
    describeFinding(finding, showReviewer),
    ...new Set(latest.map(({ round, action, text }) => `Round ${round}, ${action}: ${text}`)),
  ].join("\n");
}

/** Keeps the order, except that findings at one place follow the first of them. */
export function groupedByPlace(findings: readonly Finding[]): Finding[] {
  const groups = new Map<string, Finding[]>();
  for (const finding of findings) {
    const place = placeOf(finding) || finding.id;
    groups.set(place, [...(groups.get(place) ?? []), finding]);
  }
  return [...groups.values()].flat();
}

/** The first line of the context, shortened for a list. Else a pull request's address. */
export function goalOf({ settings, lastAttempt }: Review): string | null {
  const line = settings.context?.trim().split(/\r?\n/, 1)[0];
  if (!line) return lastAttempt?.snapshot.origin?.pull?.url ?? null;
  const characters = Array.from(line.slice(0, 400));
  return characters.length > 120 ? `${characters.slice(0, 119).join("")}…` : line;
}

export type ReviewState = Step | "running" | "interrupted" | "failed" | "closed";

/** `alive` says whether a process still works on the review, which its journal cannot know. */
export function stateOf(review: Review, alive: boolean): ReviewState {
  if (review.running) return alive ? "running" : "interrupted";
  if (review.closed) return "closed";
  if (review.failure) return review.failure.kind === "cancelled" ? "interrupted" : "failed";
  return review.rounds.length === 0 ? "interrupted" : nextStep(review);
}
