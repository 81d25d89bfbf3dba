// Unreadable reviews that the user has closed. The mark is a file of its own, since their journals
// must be left as they are.

import { readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Home, journalPath, makePrivateFolder, PRIVATE_FILE } from "./home.ts";

const markPath = (home: Home, threadId: string): string => join(home.logs, "closed", threadId);

/** A newer Clonst may go on with the review. Its journal then grows, and the mark holds no more. */
const markFor = (home: Home, threadId: string): string =>
  `${statSync(journalPath(home, threadId)).size}\n`;

export function dismiss(home: Home, threadId: string): void {
  const mark = markFor(home, threadId);
  makePrivateFolder(dirname(markPath(home, threadId)));
  writeFileSync(markPath(home, threadId), mark, { mode: PRIVATE_FILE });
}

export function isDismissed(home: Home, threadId: string): boolean {
  try {
    return readFileSync(markPath(home, threadId), "utf8") === markFor(home, threadId);
  } catch {
    return false;
  }
}
