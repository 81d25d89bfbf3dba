// What the hooks remember of one conversation. Losing it costs a reminder at most.

import { readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { writeFileSync } from "atomically";
import { type Home, makePrivateFolder, PRIVATE_FILE } from "../store/home.ts";
import { entriesOf } from "../store/lock.ts";
import { sha256 } from "../text/hash.ts";

export interface Worktree {
  root: string;
  /** The newest entry of HEAD's reflog that was dealt with. */
  reflogMark: string | null;
  /** The files that were already changed when the conversation began. */
  changedBefore: string[];
  /** Those files as they were then, by `fingerprintOf`. */
  baseline: string[];
  /** The files that the author was reminded of, by `fingerprintOf`. */
  reminded: string[];
}

export interface Memory {
  startedAt: number;
  worktrees: Worktree[];
  /** Hashes of the plans that the author was reminded of. */
  plans: string[];
  /** When a plan was sent back, until the next one is let through. */
  planSentBackAt: number | null;
}

/** Part of each file's name, so that no release reads another format. */
const FORMAT = 3;
const KEPT_MS = 30 * 86_400_000;

const folderOf = (home: Home): string => join(home.logs, "hooks");
const fileOf = (home: Home, session: string): string =>
  join(folderOf(home), `conversation-${FORMAT}-${sha256(session).slice(0, 32)}.json`);

/** A conversation that is unknown, or whose file is damaged, begins now. */
export function loadMemory(home: Home, session: string): Memory {
  try {
    return JSON.parse(readFileSync(fileOf(home, session), "utf8"));
  } catch {
    return { startedAt: Date.now(), worktrees: [], plans: [], planSentBackAt: null };
  }
}

/** Call this before speaking: a reminder that cannot be remembered would come back for ever. */
export function saveMemory(home: Home, session: string, memory: Memory): void {
  makePrivateFolder(folderOf(home));
  const options = { mode: PRIVATE_FILE, fsync: false, timeout: 200 };
  writeFileSync(fileOf(home, session), JSON.stringify(memory), options);
}

export function forgetOldConversations(home: Home): void {
  for (const name of entriesOf(folderOf(home))) {
    const path = join(folderOf(home), name);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats && Date.now() - stats.mtimeMs > KEPT_MS) {
      rmSync(path, { force: true, recursive: true });
    }
  }
}
