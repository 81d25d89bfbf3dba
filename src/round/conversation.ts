// One conversation with one reviewer, turn by turn, until it has an answer or nothing more to try.

import { nextTurn, type TurnPlan } from "../ledger/conversation/next-turn.ts";
import { sessionOf } from "../ledger/conversation/sessions.ts";
import type { TurnStart } from "../ledger/events.ts";
import type { Conversation } from "../ledger/outcome.ts";
import type { Attempt } from "../ledger/state.ts";
import type { TurnOutcome } from "../reviewers/provider.ts";
import { providerFor } from "../reviewers/table.ts";
import { makePrivateFolder } from "../store/home.ts";
import { buildPrompt, type Prompt } from "./prompt.ts";
import { recordTurnEnd, turnFor } from "./turn.ts";
import type { Watcher, Workspace } from "./workspace.ts";

interface PreparedTurn {
  plan: TurnPlan;
  prompt: Prompt;
  vendor: string | null;
}

function activityFor({ ask }: TurnPlan, attempt: Attempt): string {
  if (ask.purpose === "follow_up") return "clarifying its answer";
  return `reviewing round ${attempt.round}`;
}

async function takeTurn(
  space: Workspace,
  attempt: Attempt,
  { plan, prompt, vendor }: PreparedTurn,
  watcher: Watcher,
): Promise<TurnOutcome> {
  const { journal, config } = space;
  const start: TurnStart = {
    turn: journal.review.turns.length + 1,
    seat: plan.seat,
    part: plan.part,
    reviewer: plan.reviewer,
    vendor,
    purpose: plan.ask.purpose,
    sent: prompt.sent,
    session: sessionOf(journal.review, plan).id,
    project_path: prompt.projectPath,
    deadline: Date.now() + Math.round(config.timeout_per_call_seconds * 1000),
  };
  journal.append({ type: "turn_started", ...start });
  const turn = turnFor(space, start, prompt.text);
  makePrivateFolder(turn.folder);

  const onActivity = (text: string): void => watcher.onActivity?.(`${plan.reviewer}: ${text}`);
  onActivity(activityFor(plan, attempt));
  const outcome = await space.runTurn(turn, { signal: watcher.signal, onActivity });
  await recordTurnEnd(space, attempt, start, outcome, { recovered: false });
  return outcome;
}

export async function runConversation(
  space: Workspace,
  attempt: Attempt,
  conversation: Conversation,
  fallbacks: readonly string[],
  watcher: Watcher,
): Promise<void> {
  const { journal, config } = space;
  while (!watcher.signal.aborted) {
    const plan = nextTurn(journal.review, attempt, conversation, fallbacks);
    if (!plan) return;
    const { vendor } = await providerFor(plan.reviewer, config);
    const prompt = await buildPrompt(space, journal.review, attempt, plan);

    // While the prompt was being built, another seat may have taken this fallback.
    const current = nextTurn(journal.review, attempt, conversation, fallbacks);
    if (current?.reviewer !== plan.reviewer) continue;

    const outcome = await takeTurn(space, attempt, { plan, prompt, vendor }, watcher);
    if (outcome.failure?.kind === "cancelled") return;
  }
}
