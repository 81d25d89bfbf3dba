import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeFileSync } from "atomically";
import { codeOf } from "../api/error.ts";
import { sha256 } from "../text/hash.ts";
import { type Home, makePrivateFolder, PRIVATE_FILE, rawFolder } from "./home.ts";
import { openMarkerKey } from "./marker-key.ts";

/** A review's texts, each stored once under its hash. */
export interface Blobs {
  put(text: string): string;
  /** Throws `MissingBlob` where the text was deleted or altered. */
  get(key: string): string;
  /** What the redaction markers in these texts are made from. */
  markerKey(): string;
}

export class MissingBlob extends Error {}

/** For a caller that can do without a text which was deleted or altered. */
export function unlessMissing<T>(read: () => T): T | null {
  try {
    return read();
  } catch (error) {
    if (error instanceof MissingBlob) return null;
    throw error;
  }
}

/** New texts stay in memory until `save`, so a refused call or a dry run leaves nothing behind. */
export function openBlobs(home: Home, threadId: string): Blobs & { save(): void } {
  const folder = join(rawFolder(home, threadId), "blobs");
  const unsaved = new Map<string, string>();
  const markerKey = openMarkerKey(folder);
  return {
    markerKey: markerKey.get,
    put(text) {
      const key = sha256(text);
      unsaved.set(key, text);
      return key;
    },
    get: (key) => unsaved.get(key) ?? readBlob(join(folder, key), key),
    save() {
      markerKey.save();
      for (const [key, text] of unsaved) {
        if (existsSync(join(folder, key))) continue;
        // No fsync: a blob that a power cut tore fails its hash when it is read.
        writeFileSync(join(makePrivateFolder(folder), key), text, {
          mode: PRIVATE_FILE,
          fsync: false,
        });
      }
    },
  };
}

function readBlob(path: string, key: string): string {
  try {
    const bytes = readFileSync(path);
    if (sha256(bytes) === key) return bytes.toString("utf8");
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
  }
  throw new MissingBlob(`${path} is missing or was altered`);
}
