// A rebase that has stopped halfway. HEAD is detached then, but the user is still on their branch.

import { join } from "node:path";
import { readDisk } from "../disk.ts";

const STATE_FOLDERS = ["rebase-merge", "rebase-apply"];

/** One of git's files on the rebase that is under way. Null where there is none. */
export function rebaseState(gitFolder: string, name: "head-name" | "onto"): string | null {
  for (const folder of STATE_FOLDERS) {
    const file = readDisk(join(gitFolder, folder, name), 10_000);
    if (file) return file.bytes.toString().trim();
  }
  return null;
}
