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

/** The stored value where `key` is unchanged, else a new one. A `compute` that throws stores nothing. */
export async function cached<T>(
  { home, name, key, schema }: { home: Home; name: string; key: unknown; schema: z.ZodType<T> },
  compute: () => Promise<T>,
): Promise<T> {
  const path = join(cacheFolder(home), `${name}.json`);
  const hash = sha256(JSON.stringify(key));
  const stored = parseJson(readFileUpToLimit(path));
  const isFresh =
    at(stored, "hash") === hash &&
    Math.abs(Date.now() - (numberAt(stored, "time") ?? 0)) < LIFETIME_MS;
  const parsed = isFresh ? schema.safeParse(at(stored, "value")) : null;
  if (parsed?.success) return parsed.data;
  const value = await compute();
  try {
    const draft = join(makePrivateFolder(cacheFolder(home)), randomUUID());
    writeFileSync(draft, JSON.stringify({ hash, time: Date.now(), value }), { mode: PRIVATE_FILE });
    renameSync(draft, path);
  } catch {
    // The next turn asks Codex again.
  }
  return value;
}
