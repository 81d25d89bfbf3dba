import { invalidInput } from "../../api/error.ts";
import type { Hint } from "../../api/hints.ts";
import { argumentTerm, phrase } from "../../api/phrase.ts";
import { nextStep } from "../../ledger/next-step.ts";
import type { Review } from "../../ledger/state.ts";
import { recallDecisions } from "../../prompt/recall.ts";
import { MissingBlob, openBlobs } from "../../store/blobs.ts";
import type { Home } from "../../store/home.ts";
import { Journal, openJournal } from "../../store/journal.ts";
import { renderWhole } from "../../subject/render/snapshot-text.ts";
import { redact } from "../../subject/secrets/redact.ts";
import { loadSnapshot } from "../../subject/snapshot.ts";
import type { Workspace } from "../workspace.ts";

const PLAN = argumentTerm("plan");
const HINT: Hint = { kind: "name_plan" };

function lastText(home: Home, plan: Review): string {
  const round = plan.rounds.at(-1);
  if (!round) throw invalidInput(phrase`${PLAN} names a review that has had no round yet.`, HINT);
  const blobs = openBlobs(home, plan.threadId);
  try {
    return renderWhole(loadSnapshot(blobs, round.attempt.snapshot.key), blobs);
  } catch (error) {
    if (error instanceof MissingBlob) {
      throw invalidInput(phrase`The text of ${PLAN} is gone: ${error.message}.`, HINT);
    }
    throw error;
  }
}

/** The keys of two stored texts. */
export interface StoredPlan {
  /** The reviewed plan, with the user's decisions on it. */
  text: string;
  context: string | null;
}

export async function storePlan(
  { home, journal, blobs, config }: Workspace,
  planId: string,
  warnings: string[],
): Promise<StoredPlan> {
  if (planId === journal.threadId) {
    throw invalidInput(phrase`${PLAN} names this very review.`, HINT);
  }
  const before = journal.found?.lastAttempt;
  // The plan's own review may be purged while this one goes on.
  if (before?.plan_blob && before.settings.plan === planId && !new Journal(home, planId).found) {
    return { text: before.plan_blob, context: before.background.plan_context };
  }
  const plan = openJournal(home, planId, "plan").review;
  const text = lastText(home, plan);
  if (nextStep(plan) !== "done") {
    warnings.push(
      "The review of the plan did not reach an agreement. Its last reviewed text was used.",
    );
  }
  const decisions = recallDecisions(
    { ...plan, settings: { ...plan.settings, context: null } },
    plan.decisions,
  );
  const decided =
    decisions &&
    `\n\nThe user's decisions on this plan, whose ids are not this review's:\n${decisions}`;
  const store = async (words: string): Promise<string> =>
    blobs.put((await redact(words, "plan", config)).text);
  const { context } = plan.settings;
  return { text: await store(text + decided), context: context ? await store(context) : null };
}
