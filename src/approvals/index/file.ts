// The index on disk. Each round changes one entry, so the latest changes have a small file of their
// own. Either file may be old or lost: an entry counts only while its journal has the same stamp.

import type { Home } from "../../store/home.ts";
import { indexFileNamed } from "../../store/index-file.ts";
import type { IndexEntry } from "./entry.ts";

/** Raise this when an entry changes its shape or its meaning. */
const INDEX_FORMAT = 4;
/** The main file is written anew once this share of its entries has changed. */
const MOST_CHANGED_SHARE = 0.02;

const mainFile = indexFileNamed<IndexEntry>("reviews", INDEX_FORMAT);
const changesFile = indexFileNamed<IndexEntry>("reviews-changed", INDEX_FORMAT);

export interface SavedEntries {
  byThread: Map<string, IndexEntry>;
  /** Those that came from the small file. */
  changed: readonly IndexEntry[];
}

export function loadEntries(home: Home): SavedEntries {
  const changed = changesFile.load(home);
  const byThread = new Map<string, IndexEntry>();
  for (const entry of [...mainFile.load(home), ...changed]) byThread.set(entry.threadId, entry);
  return { byThread, changed };
}

export function saveEntries(home: Home, entries: readonly IndexEntry[]): void {
  mainFile.save(home, entries);
  changesFile.save(home, []);
}

/** `entries` are those of all journals as they are now. */
export function saveChanges(home: Home, saved: SavedEntries, entries: readonly IndexEntry[]): void {
  const isNews = ({ threadId, stamp }: IndexEntry): boolean =>
    saved.byThread.get(threadId)?.stamp !== stamp;
  const news = entries.filter(isNews);
  const added = news.filter(({ threadId }) => !saved.byThread.has(threadId));
  // Nothing of a review that was deleted may stay in either file.
  const hasLostAny = entries.length - added.length < saved.byThread.size;
  if (news.length === 0 && !hasLostAny) return;

  const changed = new Map([...saved.changed, ...news].map((entry) => [entry.threadId, entry]));
  if (hasLostAny || changed.size > entries.length * MOST_CHANGED_SHARE) saveEntries(home, entries);
  else changesFile.save(home, [...changed.values()]);
}
