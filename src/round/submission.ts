// Reads a call's words, settings and subject. New texts wait in memory until the call is recorded.

import type { ReviewRequest } from "../api/request.ts";
import { findingsToInherit } from "../approvals/inherit.ts";
import { type OpenPast, pastOfCall } from "../approvals/past-of-call.ts";
import { movesOf } from "../approvals/repository/follow.ts";
import type { Move } from "../approvals/repository/moves.ts";
import { decisionsForRound } from "../decisions/for-round.ts";
import type { Submission } from "../ledger/admission/submission.ts";
import type { Decision, ReviewEvent, RoundStart, Settings } from "../ledger/events.ts";
import { decisionsOf, declaredNotes, idsToRemember, relayedAnswers } from "../ledger/replies.ts";
import { panelOf } from "../reviewers/table.ts";
import { NOTHING_SHARED, warningsUnder } from "../settings/shared/resolve.ts";
import type { Taken } from "../subject/take.ts";
import { resolveLanguage } from "../text/language.ts";
import { NEVER_OPEN_WARNING, openProject } from "./access.ts";
import { storeBackground } from "./background.ts";
import { hashesOf } from "./call/hashes.ts";
import { folderOf, projectAsJudged } from "./call/moved-project.ts";
import { outdatedSinceLastRound } from "./call/outdated.ts";
import { type StoredPlan, storePlan } from "./call/plan.ts";
import { pullFor, type PullInRound } from "./call/pull.ts";
import { redactRequest } from "./call/redact-request.ts";
import { settingsFor } from "./call/settings.ts";
import { sharedWithRound } from "./call/shared-settings.ts";
import { snapshotFor } from "./call/snapshot.ts";
import type { Workspace } from "./workspace.ts";

export type ReadCall = Submission &
  Pick<RoundStart, "plan_blob" | "background" | "project" | "language" | "warnings"> &
  Pick<
    RoundStart,
    "checkpoint_every" | "standing_decisions" | "shared_deny_read" | "shared_exclude"
  >;

/** Keeps what the user has decided, which must happen even where the call is then refused. */
export interface Recorder {
  record(event: ReviewEvent): void;
  /** Makes standing decisions of the review's decisions on these findings and questions. */
  remember(ids: string[]): Promise<void>;
}

export const NO_RECORDER: Recorder = { record: () => {}, remember: () => Promise.resolve() };

/** What a call hands in, once it has been read from disk. */
interface Work {
  settings: Settings;
  panel: string[];
  moves: Move[];
  pull: PullInRound | null;
  taken: Taken;
  plan: StoredPlan | null;
}

interface CallSite {
  cwd: string;
  signal?: AbortSignal;
}

async function keepDecisions(
  { journal }: Workspace,
  request: ReviewRequest,
  recorder: Recorder,
): Promise<Decision[]> {
  const decisions = decisionsOf(journal.found, request);
  if (decisions.length > 0) recorder.record({ type: "decided", decisions });
  const toRemember = idsToRemember(request);
  if (toRemember.length > 0) await recorder.remember(toRemember);
  return decisions;
}

async function readWork(
  space: Workspace,
  request: ReviewRequest,
  caller: CallSite,
  { warnings, openPast }: { warnings: string[]; openPast: OpenPast },
): Promise<Work> {
  const { cwd } = caller;
  const moves = await movesOf(space.home, space.journal.found, folderOf(request, cwd));
  const settings = await settingsFor(space, request, { cwd, moves }, warnings);
  const panel = panelOf(settings.reviewers ?? space.config.reviewers, space.config);
  const pull = await pullFor(space, settings, caller);
  const taken = await snapshotFor(space, settings, { cwd, moves, pull, openPast });
  warnings.push(
    ...(pull?.warnings ?? []),
    ...taken.warnings,
    ...warningsUnder(space.config, taken.project?.shared ?? NOTHING_SHARED),
  );
  const plan = settings.plan === null ? null : await storePlan(space, settings.plan, warnings);
  return { settings, panel, moves, pull, taken, plan };
}

type Terms = Omit<ReadCall, "settings" | "panel" | "snapshot" | "notes" | "decides" | "waives">;

/** On what terms the work is reviewed, by the call, the user's settings and the repository's. */
async function termsFor(space: Workspace, work: Work, recorder: Recorder): Promise<Terms> {
  const { settings, panel, moves, pull, taken, plan } = work;
  const review = space.journal.found;
  const projectPath = openProject(settings, taken.summary.origin, space.config);
  const { config, denials } = await sharedWithRound(space.config, taken.project, projectPath);
  const standing = await decisionsForRound(space.home, { ...taken, review, config });
  if (standing.reopened.length > 0) {
    recorder.record({ type: "reopened", findings: standing.reopened });
  }

  const hasContext = settings.context !== null;
  const known = await storeBackground(
    { ...space, config },
    { snapshot: taken.snapshot, projectPath, hasContext },
  );
  const background = { ...known, plan_context: plan?.context ?? null, pull_request: pull?.goal };
  const planBlob = plan?.text ?? null;
  const project = projectAsJudged(review, projectPath, { moves, snapshot: taken.summary });
  const sharedExclude = taken.project?.shared.exclude ?? [];
  const scope = { snapshot: taken.snapshot, blobs: space.blobs, projectPath, config };
  const tag = settings.language ?? config.default_language;
  return {
    ...hashesOf(review, taken, { settings, panel, project, planBlob, background }),
    outdated: await outdatedSinceLastRound(review, scope),
    standingChanged: standing.changed,
    standing_decisions: standing.told.length > 0 ? standing.told : undefined,
    shared_deny_read: denials.length > 0 ? denials : undefined,
    shared_exclude: sharedExclude.length > 0 ? sharedExclude : undefined,
    checkpoint_every: config.suggested_max_rounds,
    plan_blob: planBlob,
    background,
    project: { path: projectPath, may_open: config.open_project !== "never" },
    language: tag === null ? null : (resolveLanguage(tag)?.name ?? null),
    warnings: standing.warnings,
  };
}

export async function readCall(
  space: Workspace,
  given: ReviewRequest,
  caller: CallSite,
  recorder: Recorder,
): Promise<ReadCall> {
  const review = space.journal.found;
  const warnings: string[] = [];
  const request = await redactRequest(given, space.config, warnings);
  const decisions = await keepDecisions(space, request, recorder);
  if (space.refusal) throw space.refusal;
  const notes = declaredNotes(review, request);
  const openPast = pastOfCall(space.home, review);
  const work = await readWork(space, request, caller, { warnings, openPast });
  // Only a context that will be kept may count as an answer.
  const relayed = relayedAnswers(review, request);
  if (relayed.length > 0) recorder.record({ type: "decided", decisions: relayed });

  const terms = await termsFor(space, work, recorder);
  warnings.push(...terms.warnings);
  if (request.project_path?.trim() && !terms.project?.path) warnings.push(NEVER_OPEN_WARNING);
  const { snapshot, summary } = work.taken;
  return {
    ...terms,
    settings: work.settings,
    panel: work.panel,
    snapshot: summary,
    notes,
    decides: decisions.length > 0,
    waives: decisions.some(({ ruling }) => ruling === "waive"),
    inherited: await findingsToInherit(openPast, {
      review,
      snapshot,
      cwd: caller.cwd,
      config: space.config,
    }),
    warnings,
  };
}
