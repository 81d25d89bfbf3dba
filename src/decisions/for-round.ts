// Which standing decisions a round is told, and what has changed about them since the last round.

import type { RecordedDecision } from "../api/standing-decision.ts";
import { nextStep } from "../ledger/next-step.ts";
import { findingsToReopen, overruledKeys } from "../ledger/rules/standing-decisions.ts";
import { decisionsToldIn } from "../ledger/standing.ts";
import type { Review } from "../ledger/state.ts";
import type { Config } from "../settings/schema.ts";
import { NO_OWN_DECISIONS } from "../store/decisions.ts";
import type { Home } from "../store/home.ts";
import { redact } from "../subject/secrets/redact.ts";
import type { Project } from "../subject/shared-settings/read.ts";
import type { Snapshot } from "../subject/snapshot.ts";
import { presentName } from "./history.ts";
import { type ListedDecision, listDecisions } from "./list.ts";
import { ownDecisionsIn } from "./own.ts";

export interface RoundDecisions {
  told: RecordedDecision[];
  /** Whether the last round's answers no longer serve. */
  changed: boolean;
  /** The findings whose decision has ended. */
  reopened: string[];
  warnings: string[];
}

interface Work {
  project: Project | null;
  review: Review | null;
  snapshot: Snapshot;
  config: Config;
}

type Words = Pick<RecordedDecision, "point" | "answer" | "quote">;

/** A reviewer's point may quote a credential, and anyone may have typed one into the shared file. */
export async function redactedWords(
  { point, answer, quote }: Words,
  config: Pick<Config, "redact_secrets">,
): Promise<Words> {
  const clean = async (text: string): Promise<string> => (await redact(text, "", config)).text;
  return {
    point: await clean(point),
    answer: await clean(answer),
    quote: quote && (await clean(quote)),
  };
}

/** Null where the subject does not hold the decision's file, under its old name or its new one. */
async function aboutSubject(
  decision: ListedDecision,
  project: Project,
  { files }: Snapshot,
): Promise<ListedDecision | null> {
  if (decision.file === null) return decision;
  if (files.length === 0) return null;
  const pathOf = (name: string): string | undefined =>
    files.find(({ path, renamed_from }) => (renamed_from ?? path) === name || path === name)?.path;
  const file =
    pathOf(decision.file) ?? pathOf(await presentName(project, decision.file, decision.date));
  return file === undefined ? null : { ...decision, file };
}

async function toldOf(inForce: readonly ListedDecision[], work: Work): Promise<RecordedDecision[]> {
  const { project, review, snapshot, config } = work;
  // The reviewer knows these as the review's own decisions.
  const madeHere = review?.remembered.map(({ decision }) => decision.key) ?? [];
  const told: RecordedDecision[] = [];
  for (const each of inForce.filter(({ key }) => !madeHere.includes(key))) {
    const decision = project && (await aboutSubject(each, project, snapshot));
    if (!decision) continue;
    const { id, ruling, file, date, key, shared } = decision;
    told.push({ id, ruling, file, date, key, shared, ...(await redactedWords(decision, config)) });
  }
  return told;
}

/**
 * A reviewer may have kept silent because of a decision, so one that has ended needs a new round.
 * A new one does not, once the review is done: the approval did without it.
 */
function hasChanged(review: Review, told: readonly RecordedDecision[], keys: Set<string>): boolean {
  const earlier = decisionsToldIn(review.rounds.at(-1)?.attempt).map(({ key }) => key);
  if (earlier.some((key) => !keys.has(key))) return true;
  return nextStep(review) !== "done" && told.some(({ key }) => !earlier.includes(key));
}

export async function decisionsForRound(home: Home, work: Work): Promise<RoundDecisions> {
  const { project, review } = work;
  const own = project ? await ownDecisionsIn(home, project) : NO_OWN_DECISIONS;
  const all = project ? await listDecisions(project, own.decisions) : [];
  const overruled = review ? overruledKeys(review) : [];
  const inForce = all.filter(({ applies, key }) => applies && !overruled.includes(key));
  const keys = new Set(inForce.map(({ key }) => key));
  const told = await toldOf(inForce, work);
  const reopened = review ? findingsToReopen(review, keys).map(({ id }) => id) : [];
  const changed = reopened.length > 0 || (review !== null && hasChanged(review, told, keys));
  return { told, changed, reopened, warnings: own.warnings };
}
