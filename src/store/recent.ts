// The order in which reviews were last used, for lists. It is a cache, and is rebuilt where it is
// missing. No approval and no finding depends on it.

import {
  appendFileSync,
  closeSync,
  existsSync,
  fstatSync,
  openSync,
  readSync,
  rmSync,
  statSync,
} from "node:fs";
import { join } from "node:path";
import { writeFileSync } from "atomically";
import type { Review } from "../ledger/state.ts";
import { isRecord, parseJson } from "../text/json.ts";
import { type Home, journalPath, makePrivateFolder, PRIVATE_FILE } from "./home.ts";
import { Journal } from "./journal.ts";
import { isThreadId, storedThreadIds } from "./thread-ids.ts";

/** A review matches where it meets any of the fields given. With none, all match. */
export interface Whereabouts {
  repository?: string | readonly string[] | null;
  folder?: string | readonly string[];
}

const CHUNK_BYTES = 16_384;

// Calls append to one file and a rebuild replaces the other, so neither can lose the other's lines.
const indexFile = (home: Home, name: "touched" | "rebuilt"): string =>
  join(home.logs, "index", `${name}.jsonl`);

const touchedFile = (home: Home): string => indexFile(home, "touched");

function entryOf({ threadId, folder, lastAttempt }: Review): string {
  return `\n${JSON.stringify({ id: threadId, folder, repository: lastAttempt?.snapshot.origin?.repository ?? null })}`;
}

export function touchReview(home: Home, review: Review): void {
  const append = (): void => {
    makePrivateFolder(join(home.logs, "index"));
    appendFileSync(touchedFile(home), entryOf(review), { mode: PRIVATE_FILE });
  };
  try {
    append();
  } catch {
    // An index that misses a review is worse than none, which is rebuilt.
    rmSync(join(home.logs, "index"), { recursive: true, force: true });
    append();
  }
}

/** Null for a journal that is gone, damaged, newer or another program's. */
function peek(home: Home, threadId: string): Review | null {
  try {
    return new Journal(home, threadId).found;
  } catch {
    return null;
  }
}

/** Newest first. */
function rebuild(home: Home): string[] {
  const entries = storedThreadIds(home)
    .map((id) => ({
      id,
      time: statSync(journalPath(home, id), { throwIfNoEntry: false })?.mtimeMs ?? 0,
    }))
    .toSorted((a, b) => a.time - b.time)
    .flatMap(({ id }) => {
      const review = peek(home, id);
      return review ? entryOf(review) : [];
    });
  if (entries.length === 0) return [];
  try {
    makePrivateFolder(join(home.logs, "index"));
    writeFileSync(indexFile(home, "rebuilt"), entries.join(""), { mode: PRIVATE_FILE });
  } catch {
    // A read-only home can still be listed.
  }
  return entries.toReversed();
}

function* linesFromEnd(path: string): Generator<string> {
  if (!existsSync(path)) return;
  const fd = openSync(path, "r");
  try {
    let carried = Buffer.alloc(0);
    for (let end = fstatSync(fd).size; end > 0; end -= CHUNK_BYTES) {
      const chunk = Buffer.alloc(Math.min(CHUNK_BYTES, end));
      readSync(fd, chunk, 0, chunk.length, end - chunk.length);
      const bytes = Buffer.concat([chunk, carried]);
      const firstBreak = bytes.includes("\n") ? bytes.indexOf("\n") : bytes.length;
      carried = bytes.subarray(0, firstBreak);
      yield* bytes.toString("utf8", firstBreak).split("\n").toReversed();
    }
  } finally {
    closeSync(fd);
  }
}

function* indexLines(home: Home): Generator<string> {
  try {
    yield* linesFromEnd(touchedFile(home));
    if (existsSync(indexFile(home, "rebuilt"))) {
      return yield* linesFromEnd(indexFile(home, "rebuilt"));
    }
  } catch {
    // Unreadable, as after a run under sudo. The journals have it all.
  }
  yield* rebuild(home);
}

function idIn(line: string): string | null {
  const entry = parseJson(line);
  return isRecord(entry) && typeof entry.id === "string" && isThreadId(entry.id) ? entry.id : null;
}

/** Newest first. Journals are read as they are asked for, so stop early. */
export function* recentReviews(home: Home, where: Whereabouts = {}): Generator<Review> {
  const wanted = Object.entries(where).flatMap(([key, paths]) =>
    [paths ?? []].flat().map((path) => `"${key}":${JSON.stringify(path)}`),
  );
  const matches = (line: string): boolean =>
    Object.keys(where).length === 0 || wanted.some((text) => line.includes(text));
  const seen = new Set<string>();
  for (const line of indexLines(home)) {
    const id = line && matches(line) ? idIn(line) : null;
    if (id === null || seen.has(id)) continue;
    seen.add(id);
    const review = peek(home, id);
    if (review) yield review;
  }
}
