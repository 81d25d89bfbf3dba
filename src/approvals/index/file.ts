// The index on disk: a checksum on the first line, then the entries as JSON.

import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeFileSync } from "atomically";
import { type Home, PRIVATE_FILE } from "../../store/home.ts";
import { sha256 } from "../../text/hash.ts";
import { VERSION } from "../../version.ts";
import type { IndexEntry } from "./entry.ts";

/** Raise this when an entry changes its shape or its meaning. */
const INDEX_FORMAT = 3;

const indexPath = (home: Home): string => join(home.logs, "index", "reviews");

/** It names the release too, because another release may read the same journal differently. */
const firstLineFor = (json: Buffer): string => `${VERSION} ${INDEX_FORMAT} ${sha256(json)}\n`;

/** Empty where the file is missing, damaged or another release's. */
export function loadEntries(home: Home): IndexEntry[] {
  try {
    const bytes = readFileSync(indexPath(home));
    const jsonStart = bytes.indexOf("\n") + 1;
    const json = bytes.subarray(jsonStart);
    const isWhole = bytes.toString("utf8", 0, jsonStart) === firstLineFor(json);
    return isWhole ? JSON.parse(json.toString()) : [];
  } catch {
    return [];
  }
}

export function saveEntries(home: Home, entries: readonly IndexEntry[]): void {
  const json = Buffer.from(JSON.stringify(entries));
  const folder = dirname(indexPath(home));
  try {
    // Not recursive: if the logs were purged meanwhile, nothing of them may come back.
    if (!existsSync(folder)) mkdirSync(folder, { mode: 0o700 });
    const bytes = Buffer.concat([Buffer.from(firstLineFor(json)), json]);
    writeFileSync(indexPath(home), bytes, { mode: PRIVATE_FILE, fsync: false, timeout: 0 });
  } catch {
    // A home that is read-only or full still gives right answers, from its journals.
  }
}
