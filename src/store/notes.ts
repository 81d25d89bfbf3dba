// The hooks' own files. Any of them may be deleted, and one that goes unused for a month is.
import {
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { sha256 } from "../text/hash.ts";
import { type Home, makePrivateFolder, PRIVATE_FILE } from "./home.ts";

/** Part of each file's name, so that no release reads another format. */
const FORMAT = 2;
const KEPT_MS = 30 * 86_400_000;

const folderOf = (home: Home): string => join(home.logs, "hooks");
const fileOf = (home: Home, kind: string, key: string): string =>
  join(folderOf(home), `${kind}-${FORMAT}-${sha256(key).slice(0, 32)}.json`);

interface Notes<T> {
  /** Null where it is missing or torn. */
  read(home: Home, key: string): T | null;
  write(home: Home, key: string, note: T): void;
}

export const notesOf = <T>(kind: string): Notes<T> => ({
  read(home, key) {
    try {
      return JSON.parse(readFileSync(fileOf(home, kind, key), "utf8"));
    } catch {
      return null;
    }
  },
  write(home, key, note) {
    makePrivateFolder(folderOf(home));
    const draft = `${fileOf(home, kind, key)}.${process.pid}`;
    writeFileSync(draft, JSON.stringify(note), { mode: PRIVATE_FILE });
    renameSync(draft, fileOf(home, kind, key));
  },
});

/** False where the plugin is not in use. */
export const hasNotes = (home: Home): boolean => existsSync(folderOf(home));

export function pruneNotes(home: Home): void {
  for (const name of readdirSync(folderOf(home))) {
    const path = join(folderOf(home), name);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats && Date.now() - stats.mtimeMs > KEPT_MS) {
      rmSync(path, { force: true, recursive: true });
    }
  }
}

/** Changes whenever the file does. Null where there is none. */
export function stampOf(path: string): string | null {
  try {
    const { size, ctimeMs } = statSync(path);
    return `${size}@${ctimeMs}`;
  } catch {
    return null;
  }
}
