// What all stored reviews say about a version. The index finds them, and their journals answer.

import { isDismissed } from "../store/dismissed.ts";
import type { Home } from "../store/home.ts";
import { approvedPathKey, mentionKey, objectionKey } from "./index/keys.ts";
import type { ReviewIndex } from "./index/open.ts";
import type { Objection } from "./objections.ts";
import type { VersionRecord } from "./record.ts";
import type { StoredReview, UnreadableReview } from "./unreadable.ts";
import { type FileVersion, versionId } from "./versions.ts";

type PastRecord = VersionRecord & { threadId: string };

export class PastReviews {
  readonly #home: Home;
  readonly #index: ReviewIndex;
  readonly #threadsByKey = new Map<string, string[]>();
  readonly #read = new Map<string, StoredReview>();

  constructor(home: Home, index: ReviewIndex) {
    this.#home = home;
    this.#index = index;
    for (const { threadId, keys } of index.entries) {
      for (const key of keys) {
        const threads = this.#threadsByKey.get(key) ?? [];
        threads.push(threadId);
        this.#threadsByKey.set(key, threads);
      }
    }
  }

  /** Newest first. A journal is read when its turn comes, so stop early. */
  async *eachRecordOf(file: FileVersion): AsyncGenerator<PastRecord> {
    for (const threadId of this.#threadsByKey.get(mentionKey(file)) ?? []) {
      const stored = await this.#stored(threadId);
      const record = stored.record?.versions.get(versionId(file));
      if (record) yield { ...record, threadId };
    }
  }

  async allRecordsOf(file: FileVersion): Promise<PastRecord[]> {
    const records: PastRecord[] = [];
    for await (const record of this.eachRecordOf(file)) records.push(record);
    return records;
  }

  /** The findings that are open on a version and that no review of it has lifted, each once. */
  async objectionsTo(file: FileVersion): Promise<Objection[]> {
    if (!this.#threadsByKey.has(objectionKey(file))) return [];
    const records = await this.allRecordsOf(file);
    const standing = new Map<string, Objection>();
    // The newest review's copy wins, because that is the review to go on with.
    for (const { objections } of records.toReversed()) {
      for (const [id, objection] of objections) standing.set(id, objection);
    }
    for (const { lifted } of records) {
      for (const id of lifted) standing.delete(id);
    }
    return [...standing.values()];
  }

  hasApprovedAnyVersionOf(file: FileVersion): boolean {
    return this.#threadsByKey.has(approvedPathKey(file));
  }

  /** Ask this last: a lost snapshot may come to light only when its review is looked up. */
  unreadableIn(repository: string): UnreadableReview[] {
    const foundLater = [...this.#read.values()].flatMap(({ unreadable }) => unreadable ?? []);
    const all = [...this.#index.unreadable, ...foundLater];
    return [...new Map(all.map((review) => [review.threadId, review])).values()]
      .filter(({ repositories }) => repositories === null || repositories.includes(repository))
      .filter(({ threadId }) => !isDismissed(this.#home, threadId));
  }

  async #stored(threadId: string): Promise<StoredReview> {
    const { readStoredReview } = await import("./unreadable.ts");
    const stored = this.#read.get(threadId) ?? readStoredReview(this.#home, threadId);
    this.#read.set(threadId, stored);
    return stored;
  }
}
