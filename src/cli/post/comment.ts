// A review as one comment, for a forge or a chat that `clonst post` does not reach.

import { publicTextFor } from "../../github/public-text.ts";
import type { Review } from "../../ledger/state.ts";
import { digestOf } from "../../report/comment/digest.ts";
import { summaryComment } from "../../report/comment/summary.ts";
import { openBlobs, unlessMissing } from "../../store/blobs.ts";
import type { Home } from "../../store/home.ts";
import { loadSnapshot } from "../../subject/snapshot.ts";

function reviewedCommit(home: Home, { threadId, rounds }: Review): string | null {
  const key = rounds.at(-1)?.attempt.snapshot.key;
  if (key === undefined) return null;
  return unlessMissing(() => loadSnapshot(openBlobs(home, threadId), key))?.source?.tip ?? null;
}

export async function renderComment(home: Home, review: Review): Promise<string> {
  const digest = await digestOf(review, publicTextFor(home, review));
  return summaryComment(digest, { commit: reviewedCommit(home, review) });
}
