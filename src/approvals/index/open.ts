// The index says which journals are worth reading. It holds no approval, and may be deleted.
//
// No writer has to keep it up to date. Each reader compares every journal's size and time with its
// entry, so a journal that an older release, a killed process or an editor changed is read again.

import { sep } from "node:path";
import type { Review } from "../../ledger/state.ts";
import type { Home } from "../../store/home.ts";
import { loadSightings } from "../../store/sightings.ts";
import { stampOf } from "../../store/stamp.ts";
import { storedThreadIds } from "../../store/thread-ids.ts";
import { afterMoves, movesIn } from "../repository/moves.ts";
import type { StoredReview, UnreadableReview } from "../unreadable.ts";
import type { IndexEntry } from "./entry.ts";
import { loadEntries, saveChanges } from "./file.ts";

export interface ReviewIndex {
  /** Newest first. */
  entries: IndexEntry[];
  unreadable: UnreadableReview[];
  /** Some of the reviews that had changed, by id. They are the likeliest to be asked about next. */
  justRead: Map<string, StoredReview>;
}

/** An index that is built anew reads every journal, and they would not all fit in memory. */
const MOST_KEPT = 20;

/** Only the folders follow a move. The keys still hold the path that the repository had. */
function withPresentFolders(home: Home, entries: readonly IndexEntry[]): IndexEntry[] {
  const movesSince = movesIn(loadSightings(home));
  return entries.map((entry) => {
    const moves = movesSince(entry.startedAt);
    if (moves.length === 0) return entry;
    const worktree = entry.worktree && afterMoves(moves, entry.worktree);
    return { ...entry, worktree, folder: afterMoves(moves, entry.folder) };
  });
}

/** `inHand` is a review whose journal the caller has read already. */
export async function openIndex(home: Home, inHand?: Review | null): Promise<ReviewIndex> {
  const saved = loadEntries(home);
  const index: ReviewIndex = { entries: [], unreadable: [], justRead: new Map() };
  for (const threadId of storedThreadIds(home)) {
    // With thousands of journals, `journalPath` would take as long as the file system does.
    const stamp = stampOf(`${home.logs}${sep}${threadId}.jsonl`);
    const known = saved.byThread.get(threadId);
    if (known && known.stamp === stamp) {
      index.entries.push(known);
      continue;
    }
    // Most hooks read no journal, so the code for that is loaded on demand.
    const { readStoredReview } = await import("../unreadable.ts");
    const { entryOf } = await import("./entry.ts");
    const review = inHand?.threadId === threadId ? inHand : undefined;
    const stored = readStoredReview(home, threadId, review);
    // A review in hand was read before the stamp was taken, so its journal may have grown since.
    if (stored.record) index.entries.push(entryOf(home, stored.record, review ? null : stamp));
    if (stored.unreadable) index.unreadable.push(stored.unreadable);
    if (index.justRead.size < MOST_KEPT) index.justRead.set(threadId, stored);
  }
  index.entries.sort((one, other) => other.updatedAt - one.updatedAt);
  saveChanges(home, saved, index.entries);
  return { ...index, entries: withPresentFolders(home, index.entries) };
}
