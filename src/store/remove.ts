import { rmSync } from "node:fs";
import type { Review } from "../ledger/state.ts";
import { unfinishedRounds } from "./activity.ts";
import { type Home, journalPath, rawFolder, reportPath } from "./home.ts";

/** Also for what a call wrote after its review was purged under it. */
export function removeReview(home: Home, { threadId, reportId }: Review): void {
  const paths = [
    journalPath(home, threadId),
    rawFolder(home, threadId),
    reportPath(home, reportId),
  ];
  for (const path of paths) rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  unfinishedRounds.lower(home, threadId);
}
