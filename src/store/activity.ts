// What is going on right now, which a journal cannot say. All of it may be deleted.

import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Home, makePrivateFolder, PRIVATE_FILE } from "./home.ts";
import { acquireLock, entriesOf, isLocked, type Lock } from "./lock.ts";

/** Long enough to outlast another program's brief look at the review. */
const LOCK_WAIT_MS = 300;

const locks = (home: Home): string => join(home.logs, "locks");

export const lockReview = (
  home: Home,
  threadId: string,
  waitMs = LOCK_WAIT_MS,
): Promise<Lock | null> => acquireLock(locks(home), threadId, { waitMs });

export const isReviewLocked = (home: Home, threadId: string): boolean =>
  isLocked(locks(home), threadId);

/** A mark on some reviews, kept as a folder of empty files that are named after them. */
export interface Flags {
  folder(home: Home): string;
  raise(home: Home, threadId: string): void;
  lower(home: Home, threadId: string): void;
  has(home: Home, threadId: string): boolean;
  all(home: Home): string[];
}

function flagsIn(name: string): Flags {
  const folder = (home: Home): string => join(home.logs, name);
  return {
    folder,
    raise(home, id) {
      const path = join(makePrivateFolder(folder(home)), id);
      writeFileSync(path, "", { mode: PRIVATE_FILE });
    },
    lower: (home, id) => rmSync(join(folder(home), id), { force: true }),
    has: (home, id) => existsSync(join(folder(home), id)),
    all: (home) => entriesOf(folder(home)),
  };
}

/** Lets Clonst find what a killed process left behind, without reading every journal. */
export const unfinishedRounds = flagsIn("unfinished");

/** Asks whichever process runs the round to end it. */
export const cancelRequests = flagsIn("cancel");
