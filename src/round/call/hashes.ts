// The two hashes by which a later call can tell that an answer still applies.

import type { Background, Settings } from "../../ledger/events.ts";
import type { Review } from "../../ledger/state.ts";
import { inputsOf } from "../../subject/bulk/locks/inputs.ts";
import type { Taken } from "../../subject/take.ts";
import { sha256 } from "../../text/hash.ts";

/** All that reviewers judge the subject by. */
interface Terms {
  settings: Settings;
  panel: string[];
  project: string | null;
  planBlob: string | null;
  background: Background;
}

/** Stored approvals are found by `inputs`. A new input goes into a new list at the end of `later`. */
export function hashesOf(
  review: Review | null,
  { snapshot, summary }: Taken,
  { settings, panel, project, planBlob, background }: Terms,
): { inputs: string; yardstick: string } {
  const { context, review_focus, models } = settings;
  const first = [summary.rules_hash, context, review_focus, panel.toSorted(), project, planBlob];
  // Only where they were chosen, so that the inputs of every other review keep their hash.
  if (models) first.push(JSON.stringify(models));
  const later = [[background.plan_context]];
  if (background.pull_request !== undefined) later.push([background.pull_request]);
  return {
    inputs: inputsOf(review, snapshot, first, later),
    yardstick: sha256(JSON.stringify([first, later])),
  };
}
