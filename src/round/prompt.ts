// Gathers from the store what one turn's prompt needs.

import type { TurnPlan } from "../ledger/conversation/next-turn.ts";
import { sessionOf } from "../ledger/conversation/sessions.ts";
import type { Attempt, Review } from "../ledger/state.ts";
import { type Block, joinBlocks } from "../prompt/blocks.ts";
import { composePrompt, type PromptInput } from "../prompt/compose.ts";
import { providerFor } from "../reviewers/table.ts";
import { type Blobs, unlessMissing } from "../store/blobs.ts";
import { renderDifference, renderRules, renderWhole } from "../subject/render/snapshot-text.ts";
import { redact } from "../subject/secrets/redact.ts";
import { loadSnapshot, type Snapshot } from "../subject/snapshot.ts";
import type { Workspace } from "./workspace.ts";

export interface Prompt {
  text: string;
  sent: PromptInput["subject"]["sent"];
  projectPath: string | null;
}

function subjectFor(
  snapshot: Snapshot,
  known: Attempt | null,
  blobs: Blobs,
): PromptInput["subject"] {
  const whole = { sent: "whole", text: renderWhole(snapshot, blobs) } as const;
  if (!known) return whole;
  const text = unlessMissing(() =>
    renderDifference(loadSnapshot(blobs, known.snapshot.key), snapshot, blobs),
  );
  return text !== null && text.length < whole.text.length ? { sent: "difference", text } : whole;
}

export async function buildPrompt(
  space: Workspace,
  review: Review,
  attempt: Attempt,
  plan: TurnPlan,
): Promise<Prompt> {
  const { blobs, config } = space;
  const { id: session, seen: known } = sessionOf(review, plan);
  const projectPath = (await providerFor(plan.reviewer, config)).readsProject
    ? attempt.settings.project_path
    : null;
  const snapshot = loadSnapshot(blobs, attempt.snapshot.key);
  const subject =
    plan.ask.purpose === "follow_up" && known === attempt
      ? ({ sent: "nothing", text: "" } as const)
      : subjectFor(snapshot, known, blobs);
  const blocks = composePrompt({
    review,
    attempt,
    conversation: plan,
    known,
    adopted: session !== null && known === null,
    subject,
    rules: renderRules(snapshot, blobs),
    plan: attempt.plan_blob && blobs.get(attempt.plan_blob),
    readsProject: projectPath !== null,
    ask: plan.ask,
  });
  // A finding may quote a credential that its reviewer read in the project, and a recap would pass it on.
  const scrubbed = async ({ words, data }: Block): Promise<Block> =>
    data && !data.redacted
      ? { words, data: { ...data, text: (await redact(data.text, data.label, config)).text } }
      : { words, data };
  return {
    text: joinBlocks(await Promise.all(blocks.map(scrubbed))),
    sent: subject.sent,
    projectPath,
  };
}
