// `clonst approvals save`: writes what this home has approved on the branch into a git note.

import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { invalidInput } from "../../api/error.ts";
import { advice } from "../../api/hints.ts";
import type { Target } from "../../api/subject.ts";
import { changesToCheck } from "../../approvals/coverage.ts";
import { type NotedStep, NOTES_REF } from "../../approvals/notes/format.ts";
import { type Notes, readNotes } from "../../approvals/notes/read.ts";
import { type Judged, stepId, stepsToNote } from "../../approvals/notes/steps.ts";
import { targetsOfBranch } from "../../approvals/notes/targets.ts";
import { addToNote } from "../../approvals/notes/write.ts";
import type { PastReviews } from "../../approvals/past-reviews.ts";
import { loadConfig } from "../../settings/load.ts";
import { configForCoverage } from "../../settings/resolve.ts";
import type { Config } from "../../settings/schema.ts";
import { expandTilde, findHome } from "../../store/home.ts";
import { withCoverableLocks } from "../../subject/bulk/locks/changes.ts";
import { openRepository, type Repository } from "../../subject/git/repository.ts";
import { openPastReviews } from "../check/past.ts";
import { EXIT } from "../exit.ts";
import { jsonText, print, warn } from "../output.ts";
import { scopeOf, type ScopeOptions } from "../scope.ts";
import { adviceOnUnreadable } from "./advice.ts";
import { noteCommands } from "./git-commands.ts";
import { describeSaved, type Saved } from "./show.ts";

export interface SaveOptions extends ScopeOptions {
  format: string;
}

function targetsFor(repository: Repository, options: ScopeOptions): Promise<Target[]> | Target[] {
  const named = scopeOf(options);
  return named && named.scope !== "branch" ? [named] : targetsOfBranch(repository, named?.ref);
}

async function judge(target: Target, past: PastReviews, config: Config): Promise<Judged> {
  const changed = await changesToCheck({ cwd: process.cwd(), target, config });
  // Lock files are saved too, for a check that is strict.
  const judged = await stepsToNote(await withCoverableLocks(changed), past);
  const isLock = (path: string): boolean => changed.locks.some((lock) => lock.path === path);
  return { ...judged, uncovered: judged.uncovered.filter((path) => !isLock(path)) };
}

/** A note would carry an approval to where nobody can see the finding against it. */
function refuseUnreadableReviews(past: PastReviews, { repository }: Repository): void {
  const [review] = past.unreadableIn(repository);
  if (!review) return;
  throw invalidInput(
    `Review ${review.threadId} cannot be read, and may hold an open finding. ${review.problem}`,
    advice(`Restore it, or run \`clonst close ${review.threadId}\`.`),
  );
}

async function refuseUnreadableNotes(repository: Repository, notes: Notes): Promise<void> {
  const [first] = await adviceOnUnreadable(repository, notes);
  if (first) throw invalidInput(first.text, advice(first.commands.join("\n")));
}

/** Each once, and none that a note holds already. */
function newSteps(judged: readonly Judged[], notes: Notes): NotedStep[] {
  const known = new Set(notes.steps.map(stepId));
  const steps: NotedStep[] = [];
  for (const step of judged.flatMap((each) => each.steps)) {
    if (!known.has(stepId(step))) steps.push(step);
    known.add(stepId(step));
  }
  return steps;
}

/** Returns the exit code. */
export async function runSave(paths: readonly string[], options: SaveOptions): Promise<number> {
  const home = findHome();
  const settings = loadConfig(home);
  const config = configForCoverage(settings);
  const repository = await openRepository(realpathSync.native(process.cwd()));
  const { head } = repository;
  if (head === null) {
    throw invalidInput(
      "A note is attached to a commit, and there is none.",
      advice("Commit first."),
    );
  }
  const notes = await readNotes(repository);
  await refuseUnreadableNotes(repository, notes);

  const past = await openPastReviews(home, settings, { worktree: repository });
  const fullPaths = paths.map((path) => resolve(expandTilde(path)));
  const judged: Judged[] = [];
  for (const target of await targetsFor(repository, options)) {
    judged.push(await judge({ ...target, paths: fullPaths }, past, config));
  }
  refuseUnreadableReviews(past, repository);
  const steps = newSteps(judged, notes);
  if (steps.length > 0) await addToNote(repository, head, steps);

  const { push, merge } = await noteCommands(repository);
  const whole = judged.find(({ covered, uncovered }) => covered.length + uncovered.length > 0);
  const saved: Saved = {
    ref: NOTES_REF,
    files: [...new Set(judged.flatMap(({ covered }) => covered))].toSorted(),
    uncovered: whole?.uncovered ?? [],
    written: steps.length > 0,
    push,
    merge,
  };
  if (options.format === "json") {
    print(jsonText({ status: "ok", ...saved, warnings: settings.warnings }));
  } else {
    warn(settings.warnings);
    print(describeSaved(saved));
  }
  return saved.files.length === 0 && saved.uncovered.length > 0 ? EXIT.notApproved : EXIT.success;
}
