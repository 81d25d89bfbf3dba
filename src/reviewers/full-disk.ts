// A program that cannot write often says nothing, since its output goes to the same disk.

import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type ErrorKind, type Failure, isFullDisk } from "../api/error.ts";
import { userMust } from "../api/hints.ts";
import { PRIVATE_FILE } from "../store/home.ts";

/** More than the few blocks that come free when a program ends and removes its own files. */
const PROBE_BYTES = 256 * 1024;
const FULL_DISK_WORDS =
  /ENOSPC|EDQUOT|no space left on|disk quota exceeded|disk is full|not enough space on the disk/i;
/** The failures that a full disk can pass for. */
const LOOK_ALIKES: readonly ErrorKind[] = [
  "empty_response",
  "exec_failed",
  "sandbox_failed",
  "timeout",
];

/** Tries a write, since a count of free blocks does not show a user's quota. */
function isFull(folder: string): boolean {
  const probe = join(folder, "disk-probe");
  try {
    writeFileSync(probe, Buffer.alloc(PROBE_BYTES, 1), { mode: PRIVATE_FILE });
    return false;
  } catch (error) {
    return isFullDisk(error);
  } finally {
    rmSync(probe, { force: true });
  }
}

const diskFull = (message: string): Failure => ({
  kind: "storage_failed",
  message,
  hint: userMust("free disk space", { retry: true }),
});

/** Null where `failure` has another cause. `folder` is the one that takes the reviewer's output. */
export function fullDiskBehind(failure: Failure, folder: string): Failure | null {
  if (!LOOK_ALIKES.includes(failure.kind)) return null;
  if (FULL_DISK_WORDS.test(failure.message)) {
    return diskFull(`A disk that the reviewer writes to is full. ${failure.message}`);
  }
  if (!isFull(folder)) return null;
  return diskFull(`The disk that holds ${folder} is full, so the reviewer's output was lost.`);
}
