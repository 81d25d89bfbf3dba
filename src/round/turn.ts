// One turn: recorded before it starts, and read only once its raw output is on disk.

import { join } from "node:path";
import { readAnswer } from "../answer/read.ts";
import { answerJsonSchema } from "../answer/schema.ts";
import type { ModelChoices } from "../api/models.ts";
import { sessionKey, sessionOf } from "../ledger/conversation/sessions.ts";
import type { TurnEnd, TurnStart } from "../ledger/events.ts";
import type { Attempt } from "../ledger/state.ts";
import type { Turn, TurnOutcome } from "../reviewers/provider.ts";
import type { Config } from "../settings/schema.ts";
import { rawFolder } from "../store/home.ts";
import { withheldIn } from "./access.ts";
import { anchorReading } from "./anchor.ts";
import { configIn, type Workspace } from "./workspace.ts";

export function turnFolder({ home, journal }: Workspace, { turn, reviewer }: TurnStart): string {
  const number = String(turn).padStart(3, "0");
  return join(rawFolder(home, journal.threadId), `turn-${number}-${reviewer}`);
}

/** What the user chose for this review comes before the settings. */
const withModels = (config: Config, { codex, claude, gemini }: ModelChoices): Config => ({
  ...config,
  codex_model: codex?.model ?? config.codex_model,
  codex_reasoning_effort: codex?.effort ?? config.codex_reasoning_effort,
  claude_model: claude?.model ?? config.claude_model,
  gemini_model: gemini?.model ?? config.gemini_model,
});

/** The turn as its reviewer's provider needs it. */
export function turnFor(space: Workspace, start: TurnStart, prompt: string): Turn {
  const { home, journal } = space;
  const models = journal.review.running?.settings.models ?? {};
  const session = sessionKey(start.reviewer, start.part);
  return {
    reviewer: start.reviewer,
    folder: turnFolder(space, start),
    workFolder: join(rawFolder(home, journal.threadId), "work", session),
    prompt,
    schema: answerJsonSchema(),
    session: start.session,
    projectPath: start.project_path,
    withheld: journal.review.running ? withheldIn(journal.review.running) : [],
    memo: sessionOf(journal.review, start).memo,
    deadline: start.deadline,
    config: withModels(configIn(space, journal.review.running), models),
    effort: models[start.reviewer]?.effort,
    home,
  };
}

export async function recordTurnEnd(
  space: Workspace,
  attempt: Attempt,
  start: TurnStart,
  outcome: TurnOutcome,
  watched: Pick<TurnEnd, "recovered" | "seconds">,
): Promise<void> {
  const { message, retryInNewSession, finished: _finished, ...facts } = outcome;
  const read = message === null || outcome.failure ? null : readAnswer(message);
  space.journal.append({
    type: "turn_finished",
    turn: start.turn,
    reading: read && (await anchorReading(space, attempt, read)),
    retry_in_new_session: retryInNewSession,
    ...watched,
    ...facts,
  });
}
