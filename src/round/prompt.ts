// Gathers from the store what one turn's prompt needs.

import type { TurnPlan } from "../ledger/conversation/next-turn.ts";
import { sessionOf } from "../ledger/conversation/sessions.ts";
import { lastRoundAnswered } from "../ledger/conversation/turns.ts";
import type { Access } from "../ledger/events.ts";
import { withPlaces } from "../ledger/places.ts";
import type { Attempt, Review } from "../ledger/state.ts";
import { type Block, joinBlocks } from "../prompt/blocks.ts";
import { composePrompt } from "../prompt/compose.ts";
import type { PromptInput } from "../prompt/input.ts";
import type { Config } from "../settings/schema.ts";
import { type Blobs, unlessMissing } from "../store/blobs.ts";
import {
  filesChangedBetween,
  listFilesByPart,
  namesOfWholeFiles,
  renderPart,
  renderPartDifference,
} from "../subject/parts/part-text.ts";
import { renderRules } from "../subject/render/snapshot-text.ts";
import { redact } from "../subject/secrets/redact.ts";
import { loadSnapshot, type Snapshot } from "../subject/snapshot.ts";
import { placesForPrompts } from "./places.ts";
import type { Workspace } from "./workspace.ts";

type Subject = PromptInput["subject"];

export interface Prompt {
  text: string;
  sent: Subject["sent"];
}

/** A reviewer with no session gets the changes beside the whole, unless they are most of it. */
const LARGEST_SHARE_OF_CHANGES = 0.75;
const ALWAYS_SHOWN_CHANGES = 2000;

/** One conversation's view of a round's snapshot. */
interface View {
  snapshot: Snapshot;
  part: number | null;
  blobs: Blobs;
}

const snapshotOf = (attempt: Attempt, blobs: Blobs): Snapshot | null =>
  unlessMissing(() => loadSnapshot(blobs, attempt.snapshot.key));

/** Null where there is no difference to go by, as when the earlier snapshot is gone. */
function differenceSince(attempt: Attempt, { snapshot, part, blobs }: View): string | null {
  const earlier = snapshotOf(attempt, blobs);
  return (
    earlier && unlessMissing(() => renderPartDifference({ earlier, later: snapshot }, part, blobs))
  );
}

function subjectFor(seen: Attempt | null, view: View): Subject {
  const whole = renderPart(view.snapshot, view.part, view.blobs);
  const difference = seen && differenceSince(seen, view);
  if (difference === null || difference.length >= whole.length) {
    return { sent: "whole", text: whole };
  }
  return { sent: "difference", text: difference };
}

function changesSince(answered: Attempt, whole: string, view: View): PromptInput["changes"] {
  const text = differenceSince(answered, view);
  const limit = Math.max(ALWAYS_SHOWN_CHANGES, whole.length * LARGEST_SHARE_OF_CHANGES);
  return text === null || text.length > limit ? null : { since: answered.round, text };
}

function otherPartsFor(
  last: Attempt | null,
  { snapshot, part, blobs }: View,
  { changed_outside: outside = {} }: Attempt,
): PromptInput["otherParts"] {
  if (part === null) return null;
  const earlier = last && snapshotOf(last, blobs);
  const own = namesOfWholeFiles(snapshot, part);
  const changed = earlier ? filesChangedBetween(earlier, snapshot) : [];
  const list = listFilesByPart(snapshot);
  return {
    list,
    isListNew: earlier === null || listFilesByPart(earlier) !== list,
    changed: [...changed.filter((path) => !own.has(path)), ...Object.keys(outside)],
  };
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
  const view = { snapshot, part: plan.part, blobs };
  const continues = plan.ask.purpose === "follow_up" || plan.ask.purpose === "look_up";
  const subject: Subject =
    continues && session.seen === attempt
      ? { sent: "nothing", text: "" }
      : subjectFor(session.seen, view);
  const answered = lastRoundAnswered(review, plan)?.attempt ?? null;
  const needsChanges = session.seen === null && answered !== null;

  const blocks = composePrompt({
    review: withPlaces(review, placesForPrompts(attempt, review, blobs)),
    attempt,
    conversation: plan,
    ask: plan.ask,
    access: plan.access,
    session,
    subject,
    changes: needsChanges ? changesSince(answered, subject.text, view) : null,
    otherParts: otherPartsFor(session.seen ?? answered, view, attempt),
    rules: renderRules(snapshot, blobs),
    readBlob: (key) => blobs.get(key),
  });
  const safeBlocks = await Promise.all(blocks.map((block) => redacted(block, config)));
  return { text: joinBlocks(safeBlocks), sent: subject.sent };
}
