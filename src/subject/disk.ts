// Reading the user's files: never through a link, from a pipe or a device, or beyond a limit.

import type { Hash } from "node:crypto";
import {
  closeSync,
  constants,
  lstatSync,
  openSync,
  readlinkSync,
  readSync,
  type Stats,
} from "node:fs";
import { sha256 } from "../text/hash.ts";

/** Git's modes, and one for what git would not store. */
export const MODE = {
  file: "100644",
  executable: "100755",
  link: "120000",
  submodule: "160000",
  folder: "040000",
  special: "special",
} as const;

/** The whole of a file, or its first bytes where it is over the limit. */
export interface Bytes {
  bytes: Buffer;
  size: number;
  whole: boolean;
}

const FIRST_BYTES = 8000;
const SAFELY = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

export const isRegular = (mode: string | null): boolean =>
  mode === MODE.file || mode === MODE.executable;

function modeOf(stats: Stats): string {
  if (stats.isSymbolicLink()) return MODE.link;
  if (stats.isFile()) return stats.mode & 0o100 ? MODE.executable : MODE.file;
  return stats.isDirectory() ? MODE.folder : MODE.special;
}

export function diskMode(path: string): string | null {
  try {
    return modeOf(lstatSync(path));
  } catch {
    return null;
  }
}

/** A link reads as its target's name. Null for what is neither a link nor a readable file. */
export function readDisk(path: string, limit: number): (Bytes & { mode: string }) | null {
  try {
    const stats = lstatSync(path);
    const mode = modeOf(stats);
    if (mode === MODE.link) {
      const bytes = readlinkSync(path, "buffer");
      return { mode, bytes, size: bytes.length, whole: true };
    }
    if (!isRegular(mode)) return null;
    const whole = stats.size <= limit;
    const buffer = Buffer.allocUnsafe(whole ? stats.size : FIRST_BYTES);
    return { mode, bytes: withFile(path, (file) => fill(file, buffer)), size: stats.size, whole };
  } catch {
    return null;
  }
}

/** Feeds a file of any size to `hash`, in constant memory. */
export function hashFile(path: string, hash: Hash): string {
  const buffer = Buffer.allocUnsafe(1 << 20);
  return withFile(path, (file) => {
    for (let chunk = fill(file, buffer); chunk.length > 0; chunk = fill(file, buffer)) {
      hash.update(chunk);
    }
    return hash.digest("hex");
  });
}

/** What identifies a version of a file: its bytes, line ends aside. */
export function contentHash(bytes: Buffer): string {
  if (!bytes.includes("\r")) return sha256(bytes);
  const withLineFeeds = bytes.toString("latin1").replaceAll("\r\n", "\n");
  return sha256(Buffer.from(withLineFeeds, "latin1"));
}

function fill(file: number, buffer: Buffer): Buffer {
  let filled = 0;
  while (filled < buffer.length) {
    const count = readSync(file, buffer, filled, buffer.length - filled, null);
    if (count === 0) break;
    filled += count;
  }
  return buffer.subarray(0, filled);
}

function withFile<T>(path: string, use: (file: number) => T): T {
  const file = openSync(path, SAFELY);
  try {
    return use(file);
  } finally {
    closeSync(file);
  }
}
