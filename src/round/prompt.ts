// Gathers from the store what one turn's prompt needs.

import type { TurnPlan } from "../ledger/conversation/next-turn.ts";
import { sessionOf } from "../ledger/conversation/sessions.ts";
import { isSameConversation } from "../ledger/conversation/turns.ts";
import type { Access } from "../ledger/events.ts";
import type { Attempt, Review } from "../ledger/state.ts";
import { type Block, joinBlocks } from "../prompt/blocks.ts";
import { composePrompt } from "../prompt/compose.ts";
import type { PromptInput } from "../prompt/input.ts";
import type { Config } from "../settings/schema.ts";
import { type Blobs, unlessMissing } from "../store/blobs.ts";
import { renderDifference, renderRules, renderWhole } from "../subject/render/snapshot-text.ts";
import { redact } from "../subject/secrets/redact.ts";
import { loadSnapshot, type Snapshot } from "../subject/snapshot.ts";
import type { Workspace } from "./workspace.ts";

type Subject = PromptInput["subject"];

export interface Prompt {
  text: string;
  sent: Subject["sent"];
}

/** A reviewer with no session gets the changes beside the whole, unless they are most of it. */
const LARGEST_SHARE_OF_CHANGES = 0.75;
const ALWAYS_SHOWN_CHANGES = 2000;

/** Null where the earlier snapshot is gone. */
function differenceSince(earlier: Attempt, snapshot: Snapshot, blobs: Blobs): string | null {
  return unlessMissing(() =>
    renderDifference(loadSnapshot(blobs, earlier.snapshot.key), snapshot, blobs),
  );
}

function subjectFor(seen: Attempt | null, snapshot: Snapshot, blobs: Blobs): Subject {
  const whole = renderWhole(snapshot, blobs);
  const difference = seen && differenceSince(seen, snapshot, blobs);
  if (difference === null || difference.length >= whole.length) {
    return { sent: "whole", text: whole };
  }
  return { sent: "difference", text: difference };
}

function changesFor(
  review: Review,
  plan: TurnPlan,
  whole: string,
  difference: (earlier: Attempt) => string | null,
): PromptInput["changes"] {
  const lastAnswered = review.rounds.findLast(({ answers }) =>
    answers.some((answer) => isSameConversation(answer, plan)),
  );
  const text = lastAnswered && difference(lastAnswered.attempt);
  if (!lastAnswered || typeof text !== "string") return null;
  const limit = Math.max(ALWAYS_SHOWN_CHANGES, whole.length * LARGEST_SHARE_OF_CHANGES);
  return text.length > limit ? null : { since: lastAnswered.number, text };
}

/** A finding may quote a credential that its reviewer read in the project, and a recap would pass it on. */
async function redacted({ words, data }: Block, config: Config): Promise<Block> {
  if (!data || data.redacted) return { words, data };
  const { text } = await redact(data.text, data.label, config);
  return { words, data: { ...data, text } };
}

export async function buildPrompt(
  { blobs, config }: Workspace,
  review: Review,
  attempt: Attempt,
  plan: TurnPlan & { access: Access },
): Promise<Prompt> {
  const session = sessionOf(review, plan);
  const snapshot = loadSnapshot(blobs, attempt.snapshot.key);
  const continues = plan.ask.purpose === "follow_up" || plan.ask.purpose === "look_up";
  const subject: Subject =
    continues && session.seen === attempt
      ? { sent: "nothing", text: "" }
      : subjectFor(session.seen, snapshot, blobs);
  const difference = (earlier: Attempt): string | null => differenceSince(earlier, snapshot, blobs);

  const blocks = composePrompt({
    review,
    attempt,
    conversation: plan,
    ask: plan.ask,
    access: plan.access,
    session,
    subject,
    changes: session.seen ? null : changesFor(review, plan, subject.text, difference),
    rules: renderRules(snapshot, blobs),
    readBlob: (key) => blobs.get(key),
  });
  const safeBlocks = await Promise.all(blocks.map((block) => redacted(block, config)));
  return { text: joinBlocks(safeBlocks), sent: subject.sent };
}
