// What all stored reviews say about a version. The index finds them, and their journals answer.

import type { Origin } from "../api/subject.ts";
import { isDismissed } from "../store/dismissed.ts";
import type { Home } from "../store/home.ts";
import type { IndexEntry } from "./index/entry.ts";
import {
  approvedPathKey,
  disputedPathKey,
  disputedTextKey,
  mentionKey,
  newTextKey,
  objectionKey,
} from "./index/keys.ts";
import { openIndex, type ReviewIndex } from "./index/open.ts";
import type { NotedStep } from "./notes/format.ts";
import type { Objection } from "./objections.ts";
import type { VersionRecord } from "./record.ts";
import { identifyRepository } from "./repository/identify.ts";
import type { KnownRepository } from "./repository/known.ts";
import type { StoredReview, UnreadableReview } from "./unreadable.ts";
import { type FileVersion, textHashOf, versionId } from "./versions.ts";

type PastRecord = VersionRecord & { threadId: string };
type Step = Pick<VersionRecord, "approvedFrom">;
type KeyOf = (file: FileVersion) => string;

interface Extras {
  /** The repository that is asked about. With it, reviews from before a move count too. */
  repository?: KnownRepository | undefined;
  /** Approvals from that repository's git notes, newest first. */
  noted?: readonly NotedStep[] | undefined;
}

function addTo<T>(lists: Map<string, T[]>, key: string, item: T): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

export class PastReviews {
  readonly #home: Home;
  readonly #index: ReviewIndex;
  readonly #extras: Extras;
  readonly #entriesByKey = new Map<string, IndexEntry[]>();
  readonly #notedByPath = new Map<string, NotedStep[]>();
  readonly #read: Map<string, StoredReview>;

  constructor(home: Home, index: ReviewIndex, extras: Extras = {}) {
    this.#home = home;
    this.#index = index;
    this.#extras = extras;
    this.#read = new Map(index.justRead);
    for (const entry of index.entries) {
      if (this.#isOfSuccessor(entry)) continue;
      for (const key of entry.keys) addTo(this.#entriesByKey, key, entry);
    }
    for (const step of extras.noted ?? []) addTo(this.#notedByPath, step.path, step);
  }

  static async open(
    home: Home,
    origin: Pick<Origin, "root" | "repository"> | null,
    { index, noted }: Pick<Extras, "noted"> & { index?: ReviewIndex } = {},
  ): Promise<PastReviews> {
    const { root = "", repository: path } = origin ?? {};
    const worktree = path ? { root, repository: path } : undefined;
    const repository = worktree && (await identifyRepository(home, worktree));
    return new PastReviews(home, index ?? (await openIndex(home)), { repository, noted });
  }

  /** The approved steps that end on a version. A journal is read when its turn comes, so stop early. */
  async *eachStepTo(file: FileVersion): AsyncGenerator<Step> {
    yield* this.#eachRecordOf(file);
    for (const { from, to, approval } of this.#notedByPath.get(file.path) ?? []) {
      if (to === file.version) yield { approvedFrom: new Map([[from, approval]]) };
    }
  }

  /** Newest first. */
  async allRecordsOf(file: FileVersion): Promise<PastRecord[]> {
    const records: PastRecord[] = [];
    for await (const record of this.#eachRecordOf(file)) records.push(record);
    return records;
  }

  /** The findings that are open on any of the versions and that no review of them has lifted. */
  async objectionsTo(...files: FileVersion[]): Promise<Objection[]> {
    if (files.every((file) => this.#entriesWith(objectionKey, file).length === 0)) return [];
    const records = (await Promise.all(files.map((file) => this.allRecordsOf(file)))).flat();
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

  /** The versions with the file's text, under any path and in any mode, in reviews that dispute it. */
  disputedTwinsOf(file: FileVersion): Promise<FileVersion[]> {
    return this.#twinsIn(this.#entriesWith(disputedTextKey, file), file);
  }

  /** The same, in the reviews that started from `base` and approved that text as a new file. */
  approvedTwinsOf(file: FileVersion, base: string): Promise<FileVersion[]> {
    const entries = this.#entriesWith(newTextKey, file).filter(({ bases }) => bases.includes(base));
    return this.#twinsIn(entries, file);
  }

  hasApprovedAnyVersionOf(file: FileVersion): boolean {
    return this.#notedByPath.has(file.path) || this.#entriesWith(approvedPathKey, file).length > 0;
  }

  /** The commits that reviews started from, which approved any version of the file. Newest first. */
  approvalBases(file: FileVersion): string[] {
    return basesOf(this.#entriesWith(approvedPathKey, file), this.#notedByPath.get(file.path));
  }

  /** The commits that reviews started from, which raised a finding on any version of the file. */
  objectionBases(file: FileVersion): string[] {
    return basesOf(this.#entriesWith(disputedPathKey, file));
  }

  /** The commits that the repository's reviews started from. Newest first. */
  basesIn(repository: string): string[] {
    const paths = this.#pathsOf(repository);
    const entries = this.#index.entries.filter((entry) => paths.includes(entry.repository));
    return basesOf(entries, this.#extras.noted);
  }

  /** Where the author of the objection's review was working, after any move. */
  folderOf({ threadId, folder }: Objection): string {
    return this.#index.entries.find((entry) => entry.threadId === threadId)?.folder ?? folder;
  }

  /** Ask this last: a lost snapshot may come to light only when its review is looked up. */
  unreadableIn(repository: string): UnreadableReview[] {
    const paths = this.#pathsOf(repository);
    const foundLater = [...this.#read.values()].flatMap(({ unreadable }) => unreadable ?? []);
    const all = [...this.#index.unreadable, ...foundLater];
    return [...new Map(all.map((review) => [review.threadId, review])).values()]
      .filter(({ repositories }) => repositories?.some((path) => paths.includes(path)) ?? true)
      .filter(({ threadId }) => !isDismissed(this.#home, threadId));
  }

  /** Every path under which reviews may name the repository. */
  #pathsOf(repository: string | null): (string | null)[] {
    const paths = this.#extras.repository?.paths ?? [];
    return paths[0] === repository ? paths : [repository];
  }

  /** Whether it reviews another repository, which took over a folder that this one has left. */
  #isOfSuccessor({ repository: path, startedAt }: IndexEntry): boolean {
    const { repository } = this.#extras;
    if (!repository || path === null || path === repository.paths[0]) return false;
    return repository.paths.includes(path) && !repository.wasAt(path, startedAt);
  }

  #entriesWith(keyOf: KeyOf, file: FileVersion): IndexEntry[] {
    return this.#pathsOf(file.repository).flatMap(
      (repository) => this.#entriesByKey.get(keyOf({ ...file, repository })) ?? [],
    );
  }

  async #twinsIn(entries: readonly IndexEntry[], file: FileVersion): Promise<FileVersion[]> {
    const text = textHashOf(file.version);
    const twins = new Map<string, FileVersion>();
    for (const { threadId } of entries) {
      const { record } = await this.#stored(threadId);
      for (const { file: other } of record?.versions.values() ?? []) {
        if (textHashOf(other.version) !== text) continue;
        const twin = { ...other, repository: file.repository };
        twins.set(versionId(twin), twin);
      }
    }
    return [...twins.values()];
  }

  async *#eachRecordOf(file: FileVersion): AsyncGenerator<PastRecord> {
    for (const { threadId } of new Set(this.#entriesWith(mentionKey, file))) {
      const stored = await this.#stored(threadId);
      for (const repository of this.#pathsOf(file.repository)) {
        const record = stored.record?.versions.get(versionId({ ...file, repository }));
        if (record) yield { ...record, threadId };
      }
    }
  }

  async #stored(threadId: string): Promise<StoredReview> {
    const { readStoredReview } = await import("./unreadable.ts");
    const stored = this.#read.get(threadId) ?? readStoredReview(this.#home, threadId);
    this.#read.set(threadId, stored);
    return stored;
  }
}

function basesOf(entries: readonly IndexEntry[], noted: readonly NotedStep[] = []): string[] {
  const ofNotes = noted.flatMap(({ base }) => base ?? []);
  return [...new Set([...entries.flatMap(({ bases }) => bases), ...ofNotes])];
}
