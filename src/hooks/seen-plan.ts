// Whether a review has seen a plan. Authors retype a plan, so its layout does not count.

import type { IndexEntry } from "../approvals/index/entry.ts";
import { unlessMissing, openBlobs } from "../store/blobs.ts";
import type { Home } from "../store/home.ts";
import { sha256 } from "../text/hash.ts";

export const withoutLayout = (text: string): string => text.replace(/\s+/g, "");

export function hasSeenPlan(home: Home, reviews: readonly IndexEntry[], plan: string): boolean {
  // The stored text is redacted, so only its hash can match a plan that holds a credential.
  const hashes = [plan, plan.trim(), `${plan.trim()}\n`].map((text) =>
    sha256(text.replaceAll("\r\n", "\n")),
  );
  const words = withoutLayout(plan);
  function holdsPlan(threadId: string, blob: string): boolean {
    const text = unlessMissing(() => openBlobs(home, threadId).get(blob));
    return text !== null && withoutLayout(text).includes(words);
  }
  return reviews.some(({ threadId, texts }) =>
    texts?.some(({ hash, blob }) => hashes.includes(hash) || holdsPlan(threadId, blob)),
  );
}
