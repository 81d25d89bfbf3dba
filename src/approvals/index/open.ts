// The index says which journals are worth reading. It holds no approval, and may be deleted.
//
// No writer has to keep it up to date. Each reader compares every journal's size and time with its
// entry, so a journal that an older release, a killed process or an editor changed is read again.

import { sep } from "node:path";
import type { Home } from "../../store/home.ts";
import { loadSightings } from "../../store/sightings.ts";
import { stampOf } from "../../store/stamp.ts";
import { storedThreadIds } from "../../store/thread-ids.ts";
import { afterMoves, movesIn } from "../repository/moves.ts";
import type { UnreadableReview } from "../unreadable.ts";
import type { IndexEntry } from "./entry.ts";
import { loadEntries, saveChanges } from "./file.ts";

export interface ReviewIndex {
  /** Newest first. */
  entries: IndexEntry[];
  unreadable: UnreadableReview[];
}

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

export async function openIndex(home: Home): Promise<ReviewIndex> {
  const saved = loadEntries(home);
  const index: ReviewIndex = { entries: [], unreadable: [] };
  for (const threadId of storedThreadIds(home)) {
    // With thousands of journals, `journalPath` would take as long as the file system does.
    const stamp = stampOf(`${home.logs}${sep}${threadId}.jsonl`);
    const known = saved.byThread.get(threadId);
    if (known && known.stamp === stamp) {
      index.entries.push(known);
      continue;
    }
    // Most hooks read no journal, so the code for that is loaded on demand.
    const { readEntry } = await import("./entry.ts");
    const { entry, unreadable } = readEntry(home, threadId, stamp);
    if (unreadable) index.unreadable.push(unreadable);
    if (entry) index.entries.push(entry);
  }
  index.entries.sort((one, other) => other.updatedAt - one.updatedAt);
  saveChanges(home, saved, index.entries);
  return { ...index, entries: withPresentFolders(home, index.entries) };
}
