// The summary of every stored review. They are kept in a cache that may be deleted: a journal whose
// size or time has changed is read again.

import { sep } from "node:path";
import type { Home } from "../../store/home.ts";
import { indexFileNamed } from "../../store/index-file.ts";
import { Journal } from "../../store/journal.ts";
import { stampOf } from "../../store/stamp.ts";
import { storedThreadIds } from "../../store/thread-ids.ts";
import { type ReviewSummary, summaryOf } from "./summary.ts";

type Entry = ReviewSummary & { stamp: string | null };

export interface Summaries {
  /** Newest first. */
  reviews: ReviewSummary[];
  /** The ids of the journals that are damaged, or of a newer format. */
  unreadable: string[];
}

const CACHE = indexFileNamed<Entry>("summaries", 1);

function readEntry(
  home: Home,
  threadId: string,
  stamp: string | null,
): Entry | "unreadable" | null {
  try {
    const review = new Journal(home, threadId).found;
    return review && { ...summaryOf(review), stamp };
  } catch {
    return "unreadable";
  }
}

export function allSummaries(home: Home): Summaries {
  const saved = new Map(CACHE.load(home).map((entry) => [entry.threadId, entry]));
  const reviews: Entry[] = [];
  const unreadable: string[] = [];
  for (const threadId of storedThreadIds(home)) {
    // The stamp is taken first, so a journal that grows meanwhile is read again next time.
    const stamp = stampOf(`${home.logs}${sep}${threadId}.jsonl`);
    const known = saved.get(threadId);
    const entry = known?.stamp === stamp ? known : readEntry(home, threadId, stamp);
    if (entry === "unreadable") unreadable.push(threadId);
    else if (entry) reviews.push(entry);
  }
  reviews.sort((one, other) => Date.parse(other.updatedAt) - Date.parse(one.updatedAt));
  const hasNews = reviews.some((entry) => entry !== saved.get(entry.threadId));
  if (hasNews || reviews.length !== saved.size) CACHE.save(home, reviews);
  return { reviews, unreadable };
}
