// The random key from which a review's redaction markers are made. It is never sent, so nobody who
// reads a marker can test a guess of the credential. It is purged with the review's texts.

import { randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeFileSync } from "atomically";
import { makePrivateFolder, PRIVATE_FILE } from "./home.ts";

const WHOLE_KEY = /^[\da-f]{64}$/;

/** A new key stays in memory until `save`. */
export function openMarkerKey(folder: string): { get: () => string; save: () => void } {
  const path = join(folder, "marker-key");
  let key: string | null = null;

  function readStored(): string | null {
    const text = existsSync(path) ? readFileSync(path, "utf8") : "";
    return WHOLE_KEY.test(text) ? text : null;
  }

  function get(): string {
    key ??= readStored() ?? randomBytes(32).toString("hex");
    return key;
  }

  function save(): void {
    if (readStored() !== null) return;
    makePrivateFolder(folder);
    writeFileSync(path, get(), { mode: PRIVATE_FILE, fsync: false });
  }

  return { get, save };
}
