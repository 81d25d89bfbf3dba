import { type ClonstError, toClonstError } from "../../api/error.ts";
import type { ReviewRequest } from "../../api/request.ts";
import type { Target } from "../../api/subject.ts";
import { findReview } from "../../history/find.ts";
import { goalOf } from "../../ledger/describe.ts";
import { nextStep } from "../../ledger/next-step.ts";
import { openFindings, type Review } from "../../ledger/state.ts";
import { commandsAfter, commandsFor, type OfferedCommand } from "../../report/commands.ts";
import { describeTarget } from "../../report/target.ts";
import { dryRun } from "../../round/dry-run.ts";
import { runRound } from "../../round/run-round.ts";
import type { Caller } from "../../round/workspace.ts";
import { loadConfig } from "../../settings/load.ts";
import type { Config } from "../../settings/schema.ts";
import { findHome, type Home } from "../../store/home.ts";
import { collect } from "../../subject/changes/collect.ts";
import { refuseUnknownPaths } from "../check/paths.ts";
import { EXIT, exitCodeFor } from "../exit.ts";
import { printFailure } from "../failure.ts";
import { shortIds } from "../ids.ts";
import { catchInterrupts } from "../interrupt.ts";
import { notify, paint } from "../output.ts";
import { startProgress } from "../progress.ts";
import { oneLine } from "../text.ts";
import type { ReviewOptions } from "./options.ts";
import { buildRequest } from "./request.ts";
import { showCommands, showDryRun, showEmpty, showResult } from "./show.ts";

/** Says what `--continue` chose, since that may be less than the user has in mind. */
function announce(home: Home, review: Review, request: ReviewRequest): void {
  const target = request.target ?? review.settings.target;
  const goal = goalOf(review);
  const subject = target ? describeTarget(target) : "pasted text";
  const line = `Continuing review ${shortIds(home)(review.threadId)} on ${subject}${goal ? `: ${goal}` : "."}`;
  notify(paint(process.stderr).dim(oneLine(line)));
}

/** A mistyped path gives an empty subject, which `--allow-empty` would pass for ever. */
async function refuseMistypedPaths(
  { target }: ReviewRequest,
  cwd: string,
  config: Config,
): Promise<void> {
  if (!target || target.scope === "files") return;
  await refuseUnknownPaths(await collect({ target, projectPath: null, cwd, pinned: null, config }));
}

/** These scopes do not read the working tree. */
const WAYS_TO_HAND_IN: Partial<Record<Target["scope"], string>> = {
  staged: "A fix is seen once it is staged: run `git add`.",
  commit:
    "A fix is seen once it is committed. If the review names a commit by its id, add --commit with a range that ends in the fix.",
  pr: "A fix is seen once it is pushed.",
};

function explainStoredAnswer(review: Review): void {
  notify(paint(process.stderr).dim("No reviewer was asked: its last answer still applies."));
  const scope = review.settings.target?.scope;
  const advice = scope && WAYS_TO_HAND_IN[scope];
  if (advice && openFindings(review).length > 0) notify(advice);
}

async function reviewOnce(
  request: ReviewRequest,
  caller: Caller,
  { format }: ReviewOptions,
): Promise<number> {
  const progress = startProgress("Reading the subject");
  let asked = false;
  const onActivity = (text: string): void => {
    asked = true;
    progress.show(text);
  };
  const delivery = await runRound(request, { ...caller, onActivity }).finally(progress.stop);
  if (!asked && format !== "json") explainStoredAnswer(delivery.review);
  await showResult(caller.home, delivery, format);
  return nextStep(delivery.review) === "done" ? EXIT.success : EXIT.notApproved;
}

function commandsAfterError(home: Home, { kind, hint, threadId }: ClonstError): OfferedCommand[] {
  if (hint.kind === "way_forward") return commandsFor(hint.way);
  if (threadId === undefined || exitCodeFor(kind) === EXIT.badInput) return [];
  if (kind === "busy" || kind === "storage_failed" || kind === "internal") return [];
  return commandsAfter(findReview(home, threadId));
}

async function reportFailure(
  thrown: unknown,
  home: Home,
  { allowEmpty, format }: ReviewOptions,
): Promise<number> {
  const error = toClonstError(thrown);
  if (error.kind === "nothing_to_review" && allowEmpty) {
    await showEmpty(error, format);
    return EXIT.success;
  }
  printFailure(error, { json: format === "json" });
  if (error.threadId && format !== "json") {
    showCommands(home, error.threadId, commandsAfterError(home, error), process.stderr);
  }
  return exitCodeFor(error.kind);
}

/** Returns the exit code. */
export async function runReview(paths: readonly string[], options: ReviewOptions): Promise<number> {
  const place = { home: findHome(), cwd: process.cwd() };
  const resolved = loadConfig(place.home);
  try {
    const { request, continued } = await buildRequest(paths, options, {
      ...place,
      config: resolved.config,
    });
    if (continued && options.format !== "json") announce(place.home, continued, request);
    if (options.allowEmpty && paths.length > 0) {
      await refuseMistypedPaths(request, place.cwd, resolved.config);
    }
    const caller = { ...place, resolved, author: null, signal: catchInterrupts() };
    if (!options.dryRun) return await reviewOnce(request, caller, options);
    showDryRun(await dryRun(request, caller), options.format);
    return EXIT.success;
  } catch (error) {
    return reportFailure(error, place.home, options);
  }
}
