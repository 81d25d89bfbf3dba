// Saves later turns the extra starts of Codex. It may be deleted at any time.

import { randomUUID } from "node:crypto";
import { renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type * as z from "zod";
import { type Home, makePrivateFolder, PRIVATE_FILE } from "../../store/home.ts";
import { sha256 } from "../../text/hash.ts";
import { parseJson } from "../../text/json.ts";
import { at, numberAt } from "../common/json.ts";
import { readFileUpToLimit } from "../turn-files.ts";

/** Bounds the harm of what no key shows, such as an upgrade behind a version manager's shim. */
const LIFETIME_MS = 60 * 60 * 1000;

const cacheFolder = (home: Home): string => join(home.logs, "cache", "codex");

export function forgetCache(home: Home): void {
  try {
    rmSync(cacheFolder(home), { recursive: true, force: true });
  } catch {
    // It expires by itself.
  }
}

interface Entry<T> {
  home: Home;
  name: string;
  /** All that the value depends on. */
  key: unknown;
  schema: z.ZodType<T>;
}

function store(home: Home, path: string, record: object): void {
  try {
    const draft = join(makePrivateFolder(cacheFolder(home)), randomUUID());
    writeFileSync(draft, JSON.stringify(record), { mode: PRIVATE_FILE });
    renameSync(draft, path);
  } catch {
    // The next turn asks Codex again.
  }
}

/** The stored value where `key` is unchanged, else a new one. Nothing is stored if `compute` throws. */
export async function cached<T>(entry: Entry<T>, compute: () => Promise<T>): Promise<T> {
  const path = join(cacheFolder(entry.home), `${entry.name}.json`);
  const hash = sha256(JSON.stringify(entry.key));
  const stored = parseJson(readFileUpToLimit(path));
  const age = Math.abs(Date.now() - (numberAt(stored, "time") ?? 0));
  if (at(stored, "hash") === hash && age < LIFETIME_MS) {
    const parsed = entry.schema.safeParse(at(stored, "value"));
    if (parsed.success) return parsed.data;
  }
  const value = await compute();
  store(entry.home, path, { hash, time: Date.now(), value });
  return value;
}
