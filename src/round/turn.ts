// One turn: recorded before it starts, and read only once its raw output is on disk.
import { join } from "node:path";
import { readAnswer } from "../answer/read.ts";
import { answerJsonSchema, type Reading } from "../answer/schema.ts";
import type { TurnStart } from "../ledger/events.ts";
import { nextTurn } from "../ledger/seat.ts";
import { type Attempt, reviewerState } from "../ledger/state.ts";
import type { Turn, TurnOutcome } from "../reviewers/provider.ts";
import { runTurn } from "../reviewers/run-turn.ts";
import { providerFor } from "../reviewers/table.ts";
import { unlessMissing } from "../store/blobs.ts";
import { makePrivateFolder, rawFolder } from "../store/home.ts";
import { anchorQuote } from "../subject/quotes/anchor.ts";
import { loadSnapshot } from "../subject/snapshot.ts";
import { buildPrompt } from "./prompt.ts";
import type { Caller, Workspace } from "./workspace.ts";

export type Watcher = Pick<Caller, "signal" | "onActivity">;

export const turnFolder = ({ home, journal }: Workspace, { turn, reviewer }: TurnStart): string =>
  join(rawFolder(home, journal.threadId), `turn-${String(turn).padStart(3, "0")}-${reviewer}`);

export function turnFor(space: Workspace, start: TurnStart, prompt: string): Turn {
  const { home, journal, config } = space;
  return {
    reviewer: start.reviewer,
    folder: turnFolder(space, start),
    workFolder: join(rawFolder(home, journal.threadId), "work", start.reviewer),
    prompt,
    schema: answerJsonSchema(),
    session: start.session,
    projectPath: start.project_path,
    memo: reviewerState(journal.review, start.reviewer).memo,
    deadline: start.deadline,
    config,
    home,
  };
}

async function anchored(
  { blobs, config }: Workspace,
  attempt: Attempt,
  start: TurnStart,
  reading: Reading,
): Promise<Reading> {
  if (reading.required_changes.length === 0) return reading;
  const snapshot = unlessMissing(() => loadSnapshot(blobs, attempt.snapshot.key));
  if (!snapshot) return reading;
  const where = { snapshot, blobs, projectPath: start.project_path, config };
  const demands = reading.required_changes.map(async (demand) => ({
    ...demand,
    ...(await anchorQuote(where, demand)),
  }));
  return { ...reading, required_changes: await Promise.all(demands) };
}

export async function finishTurn(
  space: Workspace,
  attempt: Attempt,
  start: TurnStart,
  outcome: TurnOutcome,
  recovered: boolean,
): Promise<void> {
  const {
    message,
    failure,
    session,
    compacted,
    model,
    effort,
    usage,
    commands,
    warnings,
    quota,
    memo,
  } = outcome;
  const reading =
    message === null || failure ? null : await anchored(space, attempt, start, readAnswer(message));
  const facts = {
    failure,
    session,
    compacted,
    model,
    effort,
    usage,
    commands,
    warnings,
    quota,
    memo,
  };
  space.journal.append({
    type: "turn_finished",
    turn: start.turn,
    reading,
    retry_in_new_session: outcome.retryInNewSession,
    recovered,
    ...facts,
  });
}

/** Runs a seat's turns until it has answered, or has nothing more to try. */
export async function runSeat(
  space: Workspace,
  attempt: Attempt,
  seat: string,
  fallbacks: readonly string[],
  watcher: Watcher,
): Promise<void> {
  const { journal, config } = space;
  while (!watcher.signal.aborted) {
    const plan = nextTurn(journal.review, attempt, seat, fallbacks);
    if (!plan) return;
    const { reviewer, purpose } = plan;
    const { vendor } = await providerFor(reviewer, config);
    const prompt = await buildPrompt(space, journal.review, attempt, seat, plan);
    // Another seat may have taken this stand-in meanwhile.
    if (nextTurn(journal.review, attempt, seat, fallbacks)?.reviewer !== reviewer) continue;
    const start: TurnStart = {
      turn: journal.review.turns.length + 1,
      seat,
      reviewer,
      vendor,
      purpose,
      sent: prompt.sent,
      session: reviewerState(journal.review, reviewer).session,
      project_path: prompt.projectPath,
      deadline: Date.now() + Math.round(config.timeout_per_call_seconds * 1000),
    };
    journal.append({ type: "turn_started", ...start });
    const turn = turnFor(space, start, prompt.text);
    makePrivateFolder(turn.folder);
    const onActivity = (activity: string): void => watcher.onActivity?.(`${reviewer}: ${activity}`);
    onActivity(
      purpose === "follow_up" ? "clarifying its answer" : `reviewing round ${attempt.round}`,
    );
    const outcome = await runTurn(turn, { signal: watcher.signal, onActivity });
    await finishTurn(space, attempt, start, outcome, false);
    if (outcome.failure?.kind === "cancelled") return;
  }
}
