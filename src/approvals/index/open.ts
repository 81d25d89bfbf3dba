// The index says which journals are worth reading. It holds no approval, and may be deleted.
//
// No writer has to keep it up to date. Each reader compares every journal's size and time with its
// entry, so a journal that an older release, a killed process or an editor changed is read again.

import { type Home, journalPath } from "../../store/home.ts";
import { storedThreadIds } from "../../store/recent.ts";
import { stampOf } from "../../store/stamp.ts";
import type { ReviewRecord } from "../record.ts";
import { readStoredReview, type UnreadableReview } from "../unreadable.ts";
import { type IndexEntry, indexEntryOf } from "./entry.ts";
import { loadEntries, saveEntries } from "./file.ts";

export interface ReviewIndex {
  /** Newest first. */
  entries: IndexEntry[];
  unreadable: UnreadableReview[];
}

/** A snapshot can be restored without any change to the journal, and its findings with it. */
const lacksFindings = ({ review, lostRounds }: ReviewRecord): boolean =>
  lostRounds.length > 0 && review.findings.length > 0;

const NEVER_CURRENT = "";

export function openIndex(home: Home): ReviewIndex {
  const saved = new Map(loadEntries(home).map((entry) => [entry.threadId, entry]));
  const index: ReviewIndex = { entries: [], unreadable: [] };
  let hasNews = false;
  for (const threadId of storedThreadIds(home)) {
    const stamp = stampOf(journalPath(home, threadId));
    const known = saved.get(threadId);
    if (known && known.stamp === stamp) {
      index.entries.push(known);
      continue;
    }
    const { record, unreadable } = readStoredReview(home, threadId);
    if (unreadable) index.unreadable.push(unreadable);
    if (!record) continue;
    const newStamp = stamp === null || lacksFindings(record) ? NEVER_CURRENT : stamp;
    index.entries.push(indexEntryOf(home, record, newStamp));
    hasNews ||= newStamp !== known?.stamp;
  }
  index.entries.sort((one, other) => other.updatedAt - one.updatedAt);
  if (hasNews || index.entries.length !== saved.size) saveEntries(home, index.entries);
  return index;
}
