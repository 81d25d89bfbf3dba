// What a standing decision does in a round. It settles its own point, and nothing else.

import { comparable, quotesSameLine } from "../../answer/sameness.ts";
import { bareDemand, type Demand, wordsOf } from "../../answer/schema.ts";
import type { RecordedDecision } from "../../api/standing-decision.ts";
import { decisionsToldIn, settledFindings } from "../standing.ts";
import { type Attempt, type Finding, fixOrder, type Review } from "../state.ts";
import type { Speaker } from "./assign-findings.ts";

type Point = Pick<Demand, "title" | "detail" | "file" | "quote"> & { repeats?: string | null };

const decisionNamed = (attempt: Attempt, id: string): RecordedDecision | undefined =>
  decisionsToldIn(attempt).find((decision) => decision.id.toLowerCase() === id.toLowerCase());

const isAboutOtherFile = (decision: RecordedDecision, { file }: Point): boolean =>
  decision.file !== null && file !== null && decision.file !== file;

function hasSameWords(decision: RecordedDecision, point: Point): boolean {
  const isSameLine = quotesSameLine({ ...decision, title: "" }, point);
  return isSameLine && comparable(decision.point) === comparable(wordsOf(point));
}

/** The decision whose point this restates, by its id or in the same words. */
function repeatedDecision({ attempt }: Speaker, point: Point): RecordedDecision | undefined {
  const named = decisionNamed(attempt, point.repeats ?? "");
  if (named && !isAboutOtherFile(named, point)) return named;
  return decisionsToldIn(attempt).find((decision) => hasSameWords(decision, point));
}

/** An upheld id that is no finding's. Where it is a decision's, it repeats that decision's point. */
export function upheldAsDemand({ attempt }: Speaker, id: string, reason: string): Demand {
  const repeats = decisionNamed(attempt, id)?.id ?? null;
  return { ...bareDemand(reason || `${id} is upheld`), repeats };
}

/** Whether a decision keeps the point from blocking. The user's order in this review outranks it. */
export function isSettled(speaker: Speaker, point: Point, finding: Finding | undefined): boolean {
  if (finding && fixOrder(finding)) return false;
  const decision = repeatedDecision(speaker, point);
  return decision !== undefined && decision.ruling !== "fix";
}

/** Gives an open finding the ruling that the user has already made on its point. */
export function applyStandingDecision(speaker: Speaker, point: Point, finding: Finding): void {
  const decision = repeatedDecision(speaker, point);
  if (!decision || finding.status !== "open" || fixOrder(finding)) return;
  const action = decision.ruling ?? "waive";
  const text = `Standing decision ${decision.id}. ${decision.answer}`.trim();
  // Like a ruling that the user gives after this round, an order asks for a change since this round.
  const round = speaker.attempt.round + (action === "fix" ? 1 : 0);
  finding.history.push({ round, by: "user", action, text });
  if (action === "fix") return;
  finding.status = "waived";
  finding.settled_by = decision.key;
  finding.failedRejections = 0;
}

/** An earlier finding on the same line that the same decision settled, in whatever words. */
export function settledAlike(speaker: Speaker, demand: Demand): Finding | undefined {
  const decision = repeatedDecision(speaker, demand);
  return settledFindings(speaker.review).find(
    (finding) => finding.settled_by === decision?.key && quotesSameLine(finding, demand),
  );
}

export const settlingDecision = (
  attempt: Attempt,
  finding: Finding,
): RecordedDecision | undefined =>
  decisionsToldIn(attempt).find(({ key }) => key === finding.settled_by);

/** A question that begins with a decision's id says that its reason no longer holds. */
export function challengedDecision(
  attempt: Attempt,
  question: string,
): RecordedDecision | undefined {
  const id = /^\W*(D\d+[a-z]?)\b/i.exec(question)?.[1];
  return id === undefined ? undefined : decisionNamed(attempt, id);
}

/** Where the user has answered such a question, that answer takes the decision's place in the review. */
export const overruledKeys = ({ questions }: Review): string[] =>
  questions.flatMap(({ challenges, decision }) => (challenges && decision ? [challenges] : []));

/** The findings that block again, because their decision is no longer among the `keys` in force. */
export const findingsToReopen = (review: Review, keys: ReadonlySet<string>): Finding[] =>
  settledFindings(review).filter(({ settled_by }) => !keys.has(settled_by ?? ""));
