// A cache of what the journals say: a checksum on the first line, then the entries as JSON.

import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeFileSync } from "atomically";
import { sha256 } from "../text/hash.ts";
import { VERSION } from "../version.ts";
import { type Home, PRIVATE_FILE } from "./home.ts";

export interface IndexFile<Entry> {
  /** Empty where the file is missing, damaged or another release's. */
  load: (home: Home) => readonly Entry[];
  save: (home: Home, entries: readonly Entry[]) => void;
}

/** Raise `format` when an entry changes its shape or its meaning. */
export function indexFileNamed<Entry>(name: string, format: number): IndexFile<Entry> {
  const pathIn = (home: Home): string => join(home.logs, "index", name);
  // It names the release too, because another release may read the same journal differently.
  const firstLineFor = (json: Buffer): string => `${VERSION} ${format} ${sha256(json)}\n`;

  // A server loads the same file for round after round, and parses it only once.
  let parsed: { firstLine: string; entries: readonly Entry[] } | null = null;

  function load(home: Home): readonly Entry[] {
    try {
      const bytes = readFileSync(pathIn(home));
      const jsonStart = bytes.indexOf("\n") + 1;
      const firstLine = bytes.toString("utf8", 0, jsonStart);
      if (parsed?.firstLine === firstLine) return parsed.entries;
      const json = bytes.subarray(jsonStart);
      if (firstLine !== firstLineFor(json)) return [];
      parsed = { firstLine, entries: JSON.parse(json.toString()) };
      return parsed.entries;
    } catch {
      return [];
    }
  }

  function save(home: Home, entries: readonly Entry[]): void {
    const json = Buffer.from(JSON.stringify(entries));
    const folder = dirname(pathIn(home));
    try {
      // Not recursive: if the logs were purged meanwhile, nothing of them may come back.
      if (!existsSync(folder)) mkdirSync(folder, { mode: 0o700 });
      const bytes = Buffer.concat([Buffer.from(firstLineFor(json)), json]);
      writeFileSync(pathIn(home), bytes, { mode: PRIVATE_FILE, fsync: false, timeout: 0 });
    } catch {
      // A home that is read-only or full still gives right answers, from its journals.
    }
  }

  return { load, save };
}
