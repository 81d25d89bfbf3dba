// Looks up the lines that a reviewer quotes, so that a finding points at real code.

import type { Reading } from "../answer/schema.ts";
import type { TurnStart } from "../ledger/events.ts";
import type { Attempt } from "../ledger/state.ts";
import { unlessMissing } from "../store/blobs.ts";
import { anchorQuote } from "../subject/quotes/anchor.ts";
import { loadSnapshot } from "../subject/snapshot.ts";
import type { Workspace } from "./workspace.ts";

export async function anchorReading(
  { blobs, config }: Workspace,
  attempt: Attempt,
  start: TurnStart,
  reading: Reading,
): Promise<Reading> {
  if (reading.required_changes.length === 0) return reading;
  const snapshot = unlessMissing(() => loadSnapshot(blobs, attempt.snapshot.key));
  if (!snapshot) return reading;
  const scope = { snapshot, blobs, projectPath: start.project_path, config };
  const demands = reading.required_changes.map(async (demand) => ({
    ...demand,
    ...(await anchorQuote(scope, demand)),
  }));
  return { ...reading, required_changes: await Promise.all(demands) };
}
