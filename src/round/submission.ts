// Reads a call's words, settings and subject. New texts wait in memory until the call is recorded.

import { ClonstError, invalidInput } from "../api/error.ts";
import type { Hint } from "../api/hints.ts";
import { argumentTerm, phrase } from "../api/phrase.ts";
import type { ReviewRequest } from "../api/request.ts";
import { findingsToInherit } from "../approvals/inherit.ts";
import { withApprovedMoves } from "../approvals/moved-files.ts";
import { movedSettings, movedSnapshot, movesOf } from "../approvals/repository/follow.ts";
import { afterMoves, type Move } from "../approvals/repository/moves.ts";
import { decisionsForRound } from "../decisions/for-round.ts";
import type { Submission } from "../ledger/admission/submission.ts";
import type { ReviewEvent, RoundStart, Settings } from "../ledger/events.ts";
import { decisionsOf, declaredNotes, idsToRemember, relayedAnswers } from "../ledger/replies.ts";
import { NO_SETTINGS } from "../ledger/state.ts";
import { panelOf } from "../reviewers/table.ts";
import { NOTHING_SHARED, warningsUnder, withShared } from "../settings/shared/resolve.ts";
import { MissingBlob, unlessMissing } from "../store/blobs.ts";
import { inputsOf } from "../subject/bulk/locks/inputs.ts";
import type { FetchedPull } from "../subject/changes/list-pull.ts";
import { storeContent } from "../subject/content.ts";
import { keepFindingsInView } from "../subject/in-view/findings.ts";
import { filesChangedBetween } from "../subject/parts/part-text.ts";
import { loadSnapshot, type Snapshot } from "../subject/snapshot.ts";
import { type Taken, takeSnapshot } from "../subject/take.ts";
import { sha256 } from "../text/hash.ts";
import { resolveLanguage } from "../text/language.ts";
import { NEVER_OPEN_WARNING, openProject } from "./access.ts";
import { storeBackground } from "./background.ts";
import { folderOf, projectAsJudged } from "./call/moved-project.ts";
import { storePlan } from "./call/plan.ts";
import { pullFor } from "./call/pull.ts";
import { redactRequest } from "./call/redact-request.ts";
import { sharedWithRound, soundProjectAround } from "./call/shared-settings.ts";
import { namedSettings, projectFolder } from "./remembered-settings.ts";
import type { Workspace } from "./workspace.ts";

export type ReadCall = Submission &
  Pick<RoundStart, "plan_blob" | "background" | "project" | "language" | "warnings"> &
  Pick<RoundStart, "checkpoint_every" | "standing_decisions" | "shared_deny_read">;

/** Keeps what the user has decided, which must happen even where the call is then refused. */
export interface Recorder {
  record(event: ReviewEvent): void;
  /** Makes standing decisions of the review's decisions on these findings and questions. */
  remember(ids: string[]): Promise<void>;
}

export const NO_RECORDER: Recorder = { record: () => {}, remember: () => Promise.resolve() };

interface Place {
  cwd: string;
  /** Which of the review's folders have moved since its last round. */
  moves: Move[];
}

async function settingsFor(
  { journal, config, blobs }: Workspace,
  request: ReviewRequest,
  { cwd, moves }: Place,
  warnings: string[],
): Promise<Settings> {
  const { content } = request;
  const remembered = movedSettings(moves, journal.found?.settings ?? NO_SETTINGS);
  const settings = { ...remembered, ...namedSettings(request, cwd) };
  if (settings.project_path !== null) projectFolder(settings.project_path);
  if (content?.trim()) {
    const stored = await storeContent(content, config, blobs);
    warnings.push(...stored.warnings);
    return { ...settings, content: stored.content };
  }
  if (content !== undefined) settings.content = null;
  if (settings.content || settings.target) return settings;
  const hint: Hint = { kind: "name_subject" };
  if (content === undefined) throw invalidInput("There is no subject to review.", hint);
  throw new ClonstError("nothing_to_review", phrase`${argumentTerm("content")} is empty.`, {
    hint,
  });
}

function previousSnapshot({ journal, blobs }: Workspace, moves: readonly Move[]): Snapshot | null {
  const attempt = journal.found?.lastAttempt;
  return attempt ? movedSnapshot(moves, loadSnapshot(blobs, attempt.snapshot.key)) : null;
}

function changedSinceLastRound({ journal, blobs }: Workspace, snapshot: Snapshot): string[] {
  const key = journal.found?.rounds.at(-1)?.attempt.snapshot.key;
  if (key === undefined || !snapshot.parts) return [];
  const earlier = unlessMissing(() => loadSnapshot(blobs, key));
  return earlier ? filesChangedBetween(earlier, snapshot) : snapshot.files.map(({ path }) => path);
}

async function snapshotFor(
  space: Workspace,
  settings: Settings,
  { cwd, moves, pull }: Place & { pull: FetchedPull | null },
): Promise<Taken> {
  const { content, target, project_path: projectPath } = settings;
  const { journal, blobs } = space;
  // Pasted text has no repository of its own, so it goes by the one that its author works in.
  const around = target
    ? null
    : await soundProjectAround(projectPath ?? afterMoves(moves, journal.found?.folder ?? cwd));
  const config = withShared(space.config, around?.shared ?? NOTHING_SHARED);
  try {
    const previous = previousSnapshot(space, moves);
    const taken = await takeSnapshot({
      content,
      target,
      pull,
      projectPath,
      isProjectOpen: (origin) => openProject(settings, origin, config) !== null,
      split: settings.split ?? config.split_large_changes,
      joinMoves: (collected) => withApprovedMoves(space.home, collected, previous),
      cwd,
      previous,
      config,
      blobs,
    });
    await keepFindingsInView(journal.found, { previous, next: taken.snapshot }, { config, blobs });
    return { ...taken, project: taken.project ?? around };
  } catch (error) {
    if (!(error instanceof MissingBlob)) throw error;
    // Without its pinned base, a later round could approve less than the whole change.
    throw invalidInput(`A stored snapshot of this review is gone: ${error.message}.`, {
      kind: "start_new_review",
    });
  }
}

export async function readCall(
  space: Workspace,
  given: ReviewRequest,
  caller: { cwd: string; signal?: AbortSignal },
  recorder: Recorder,
): Promise<ReadCall> {
  const { cwd } = caller;
  const { journal } = space;
  const warnings: string[] = [];
  const request = await redactRequest(given, space.config, warnings);
  const decisions = decisionsOf(journal.found, request);
  if (decisions.length > 0) recorder.record({ type: "decided", decisions });
  const toRemember = idsToRemember(request);
  if (toRemember.length > 0) await recorder.remember(toRemember);
  if (space.refusal) throw space.refusal;
  const notes = declaredNotes(journal.found, request);
  const moves = await movesOf(space.home, journal.found, folderOf(request, cwd));
  const settings = await settingsFor(space, request, { cwd, moves }, warnings);
  const panel = panelOf(settings.reviewers ?? space.config.reviewers, space.config);
  const pull = await pullFor(space, settings, caller);
  const taken = await snapshotFor(space, settings, { cwd, moves, pull });
  const snapshot = taken.summary;
  warnings.push(
    ...(pull?.warnings ?? []),
    ...taken.warnings,
    ...warningsUnder(space.config, taken.project?.shared ?? NOTHING_SHARED),
  );
  const plan = settings.plan === null ? null : await storePlan(space, settings.plan, warnings);
  // Only a context that will be kept may count as an answer.
  const relayed = relayedAnswers(journal.found, request);
  if (relayed.length > 0) recorder.record({ type: "decided", decisions: relayed });

  const projectPath = openProject(settings, snapshot.origin, space.config);
  const { config, denials } = await sharedWithRound(space.config, taken.project, projectPath);
  const standing = await decisionsForRound(space.home, { ...taken, review: journal.found, config });
  if (standing.reopened.length > 0) {
    recorder.record({ type: "reopened", findings: standing.reopened });
  }
  warnings.push(...standing.warnings);
  if (request.project_path?.trim() && projectPath === null) warnings.push(NEVER_OPEN_WARNING);
  const work = { snapshot: taken.snapshot, projectPath, hasContext: settings.context !== null };
  const background = {
    ...(await storeBackground({ ...space, config }, work)),
    plan_context: plan?.context ?? null,
    pull_request: pull?.goal,
  };
  const planBlob = plan?.text ?? null;
  const yardstick = [
    snapshot.rules_hash,
    settings.context,
    settings.review_focus,
    panel.toSorted(),
    projectAsJudged(journal.found, projectPath, { moves, snapshot }),
    planBlob,
  ];
  // Only where they were chosen, so that the inputs of every other review keep their hash.
  if (settings.models) yardstick.push(JSON.stringify(settings.models));
  const laterInputs = [[background.plan_context], ...(pull ? [[pull.goal]] : [])];
  const tag = settings.language ?? config.default_language;
  return {
    settings,
    notes,
    decides: decisions.length > 0,
    waives: decisions.some(({ ruling }) => ruling === "waive"),
    panel,
    snapshot,
    inputs: inputsOf(journal.found, taken.snapshot, yardstick, laterInputs),
    yardstick: sha256(JSON.stringify([yardstick, laterInputs])),
    changedFiles: changedSinceLastRound(space, taken.snapshot),
    inherited: await findingsToInherit(space.home, {
      review: journal.found,
      snapshot: taken.snapshot,
      cwd,
    }),
    standingChanged: standing.changed,
    standing_decisions: standing.told.length > 0 ? standing.told : undefined,
    shared_deny_read: denials.length > 0 ? denials : undefined,
    checkpoint_every: config.suggested_max_rounds,
    plan_blob: planBlob,
    background,
    project: { path: projectPath, may_open: config.open_project !== "never" },
    language: tag === null ? null : (resolveLanguage(tag)?.name ?? null),
    warnings,
  };
}
