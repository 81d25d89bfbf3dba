// One conversation with one reviewer, turn by turn, until it has an answer or nothing more to try.

import { nextTurn, type TurnPlan } from "../ledger/conversation/next-turn.ts";
import { sessionOf } from "../ledger/conversation/sessions.ts";
import { answersIn, askedConversations, requestsIn } from "../ledger/conversation/turns.ts";
import type { TurnStart } from "../ledger/events.ts";
import type { Conversation } from "../ledger/outcome.ts";
import type { Attempt } from "../ledger/state.ts";
import { awakeMs } from "../reviewers/awake-clock.ts";
import type { TurnOutcome } from "../reviewers/provider.ts";
import { providerFor } from "../reviewers/table.ts";
import { makePrivateFolder } from "../store/home.ts";
import { counted } from "../text/counted.ts";
import { accessFor, type TurnAccess } from "./access.ts";
import { lookUp } from "./look-up.ts";
import { buildPrompt, type Prompt } from "./prompt.ts";
import { recordTurnEnd, turnFor } from "./turn.ts";
import type { Watcher, Workspace } from "./workspace.ts";

interface PreparedTurn extends TurnAccess {
  plan: TurnPlan;
  prompt: Prompt;
  vendor: string | null;
}

function speakerIn(attempt: Attempt, { reviewer, seat, part }: TurnPlan): string {
  if (part === null) return reviewer;
  const asked = askedConversations(attempt).filter((each) => each.seat === seat);
  const answered = asked.filter((each) => answersIn(attempt, each).length > 0);
  return `${reviewer}, part ${part} (${answered.length} of ${asked.length} done)`;
}

function activityFor({ ask }: TurnPlan, attempt: Attempt): string {
  if (ask.purpose === "follow_up") return "clarifying its answer";
  if (ask.purpose === "look_up") {
    return `reading ${counted(ask.request.reading.look_up.length, "look-up")}`;
  }
  return `reviewing round ${attempt.round}`;
}

/** The turns that look up code share one time limit with the turn that first asked. */
function secondsAllowed({ config }: Workspace, attempt: Attempt, plan: TurnPlan): number {
  const requests = plan.ask.purpose === "look_up" ? requestsIn(attempt, plan) : [];
  const spent = requests.reduce((sum, { turn }) => sum + (turn.end?.seconds ?? 0), 0);
  return Math.max(0, config.timeout_per_call_seconds - spent);
}

async function takeTurn(
  space: Workspace,
  attempt: Attempt,
  { plan, prompt, vendor, access, warning }: PreparedTurn,
  watcher: Watcher,
): Promise<TurnOutcome> {
  const { journal } = space;
  const start: TurnStart = {
    turn: journal.review.turns.length + 1,
    seat: plan.seat,
    part: plan.part,
    reviewer: plan.reviewer,
    vendor,
    purpose: plan.ask.purpose,
    sent: prompt.sent,
    session: sessionOf(journal.review, plan).id,
    access,
    access_warning: warning,
    project_path: access === "shell" ? attempt.settings.project_path : null,
    deadline: Date.now() + Math.round(secondsAllowed(space, attempt, plan) * 1000),
  };
  journal.append({ type: "turn_started", ...start });
  const turn = turnFor(space, start, prompt.text);
  makePrivateFolder(turn.folder);

  const speaker = speakerIn(attempt, plan);
  const onActivity = (text: string): void => watcher.onActivity?.(`${speaker}: ${text}`);
  onActivity(activityFor(plan, attempt));
  const startedAt = awakeMs();
  const outcome = await space.runTurn(turn, { signal: watcher.signal, onActivity });
  const seconds = Math.max(0, awakeMs() - startedAt) / 1000;
  await recordTurnEnd(space, attempt, start, outcome, { recovered: false, seconds });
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
    if (plan.ask.purpose === "look_up" && !plan.ask.request.turn.lookedUp) {
      await lookUp(space, attempt, plan.ask.request);
    }
    const { access, warning } = await accessFor(space, attempt, plan.reviewer, watcher.signal);
    const { vendor } = await providerFor(plan.reviewer, config);
    const prompt = await buildPrompt(space, journal.review, attempt, { ...plan, access });

    // While the prompt was being built, another seat may have taken this fallback.
    const current = nextTurn(journal.review, attempt, conversation, fallbacks);
    if (current?.reviewer !== plan.reviewer) continue;

    const prepared = { plan, prompt, vendor, access, warning };
    const outcome = await takeTurn(space, attempt, prepared, watcher);
    if (outcome.failure?.kind === "cancelled") return;
  }
}
