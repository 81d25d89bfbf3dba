// Looks up the lines that a reviewer quotes, so that a finding points at real code.

import type { Demand, Reading } from "../answer/schema.ts";
import type { Attempt } from "../ledger/state.ts";
import { unlessMissing } from "../store/blobs.ts";
import { anchorQuote } from "../subject/quotes/anchor.ts";
import { loadSnapshot } from "../subject/snapshot.ts";
import { configIn, type Workspace } from "./workspace.ts";

export async function anchorReading(
  space: Workspace,
  attempt: Attempt,
  reading: Reading,
): Promise<Reading> {
  if (reading.required_changes.length + reading.minor_defects.length === 0) return reading;
  const { blobs } = space;
  const config = configIn(space, attempt);
  const snapshot = unlessMissing(() => loadSnapshot(blobs, attempt.snapshot.key));
  if (!snapshot) return reading;
  const scope = { snapshot, blobs, projectPath: attempt.settings.project_path, config };
  const anchored = async (demand: Demand): Promise<Demand> => ({
    ...demand,
    ...(await anchorQuote(scope, demand)),
  });
  return {
    ...reading,
    required_changes: await Promise.all(reading.required_changes.map(anchored)),
    minor_defects: await Promise.all(reading.minor_defects.map(anchored)),
  };
}
