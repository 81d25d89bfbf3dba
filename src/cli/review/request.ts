// From flags to the request that the MCP tool would get.

import { parseArguments } from "../../api/arguments.ts";
import { invalidInput } from "../../api/error.ts";
import { advice } from "../../api/hints.ts";
import { type ReviewRequest, reviewRequestSchema } from "../../api/request.ts";
import type { Target } from "../../api/subject.ts";
import { movedReview, movesOf } from "../../approvals/repository/follow.ts";
import { findReview } from "../../history/find.ts";
import type { Review } from "../../ledger/state.ts";
import type { Config } from "../../settings/schema.ts";
import type { Home } from "../../store/home.ts";
import { Journal } from "../../store/journal.ts";
import { isThreadId } from "../../store/thread-ids.ts";
import { locateRepository } from "../../subject/git/repository.ts";
import { latestReview } from "./latest.ts";
import { modelChoices } from "./models.ts";
import { repliesIn, type ReviewOptions } from "./options.ts";
import { type NamedSubject, namedSubject } from "./subject.ts";

/** A whole id passes unchecked: it may be a Codex session to adopt. */
function wholeId(home: Home, typed: string): string {
  const id = typed.trim().toLowerCase();
  return isThreadId(id) ? id : findReview(home, typed).threadId;
}

/** `--thread` works from any folder, which must not be opened to the reviewer in the project's place. */
function projectOf(review: Review | null): string | undefined {
  const origin = review?.lastAttempt?.snapshot.origin;
  return review?.settings.project_path ?? (origin?.repository ? origin.root : undefined);
}

/** With the paths that its folders have now. */
async function storedReview(
  home: Home,
  threadId: string | undefined,
  cwd: string,
): Promise<Review | null> {
  const review = threadId ? new Journal(home, threadId).found : null;
  return review && movedReview(await movesOf(home, review, cwd), review);
}

/** The patterns join those that a continued review remembers. */
function excluding(patterns: readonly string[], target: Target | null): Target {
  if (!target) {
    throw invalidInput(
      "--exclude leaves out files, and this review has none.",
      advice("Leave the flag out, or name a change or files."),
    );
  }
  return { ...target, exclude: [...new Set([...(target.exclude ?? []), ...patterns])] };
}

function checkReplies(options: ReviewOptions, continues: boolean): void {
  const ids = repliesIn(options).map(({ id }) => id);
  const twice = ids.find((id, at) => ids.indexOf(id) < at);
  if (twice) {
    throw invalidInput(
      `${twice} is answered twice.`,
      advice("Give one answer for each finding or question."),
    );
  }
  if (options.remember && !options.waive && !options.decide && !options.fix) {
    throw invalidInput(
      "--remember has no decision to keep.",
      advice("Give it beside --waive, --decide or --fix."),
    );
  }
  if (continues || ids.length === 0) return;
  if (options.continue) {
    throw invalidInput(
      `There is no review here to which ${ids[0]} could belong.`,
      advice("Name it with --thread ID; `clonst list` shows the ids."),
    );
  }
  throw invalidInput(
    `${ids[0]} belongs to an earlier round, and this command starts a new review.`,
    advice("Add --continue, or --thread ID."),
  );
}

function answersIn({
  reject = [],
  decide = [],
  waive = [],
  fix = [],
  remember,
  note,
}: ReviewOptions): ReviewRequest {
  return {
    responses: reject.map(({ id, words }) => ({ id, action: "rejected", reason: words })),
    decisions: [
      ...decide.map(({ id, words }) => ({ id, answer: words })),
      ...waive.map(({ id, words }) => ({ id, answer: words, ruling: "waive" as const })),
      ...fix.map(({ id, words }) => ({ id, answer: words, ruling: "fix" as const })),
    ].map((decision) => ({ ...decision, remember })),
    changes_made: note,
  };
}

/** `continued` is the review that `--continue` chose. */
export async function buildRequest(
  paths: readonly string[],
  options: ReviewOptions,
  { home, cwd, config }: { home: Home; cwd: string; config: Config },
): Promise<{ request: ReviewRequest; continued: Review | null }> {
  const location = await locateRepository(cwd);
  const project = location?.root ?? cwd;
  const named = await namedSubject(paths, options, project);
  const replies = repliesIn(options).length > 0;
  const continued = options.continue
    ? await latestReview({ named, replies, home, cwd, config, location })
    : null;
  const threadId =
    options.thread === undefined ? continued?.threadId : wholeId(home, options.thread);
  checkReplies(options, threadId !== undefined);
  const namesNone = !named.target && !named.content;
  const subject: NamedSubject =
    namesNone && !threadId ? { target: { scope: "uncommitted" } } : named;
  const closesProject = options.readProject === false ? "" : undefined;
  const needsEarlier = options.readProject || options.exclude;
  const earlier = needsEarlier ? await storedReview(home, threadId, cwd) : null;
  const request = parseArguments(reviewRequestSchema, {
    ...subject,
    target: options.exclude
      ? excluding(options.exclude, subject.target ?? earlier?.settings.target ?? null)
      : subject.target,
    ...answersIn(options),
    thread_id: threadId,
    context: options.context,
    review_focus: options.focus,
    language: options.language,
    max_rounds: options.maxRounds,
    split: options.split,
    reviewers: options.reviewer,
    plan: options.plan && wholeId(home, options.plan),
    project_path: options.readProject ? (projectOf(earlier) ?? project) : closesProject,
  });
  const review = threadId ? new Journal(home, threadId).found : null;
  const models = modelChoices(options, review, config);
  return { request: { ...request, models }, continued };
}
