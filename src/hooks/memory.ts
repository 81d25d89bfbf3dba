// What the hooks remember of one conversation. Losing it costs a reminder at most.
import { readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Home, makePrivateFolder, PRIVATE_FILE } from "../store/home.ts";
import { sha256 } from "../text/hash.ts";
import { fieldsOf } from "./event.ts";

const FORMAT = 1;
const KEPT_MS = 30 * 86_400_000;

export interface Worktree {
  root: string;
  repository: string;
  /** The newest entry of HEAD's reflog that was dealt with. */
  reflogMark: string | null;
  /** The version of each file that was already changed when the conversation began. */
  baseline: [path: string, version: string][];
  /** Versions that were covered, or that the author was reminded of. */
  settled: string[];
}

export interface Memory {
  format: typeof FORMAT;
  startedAt: number;
  worktrees: Worktree[];
  /** Hashes of the plans that the author was reminded of. */
  plans: string[];
  /** When a plan was sent back, until the next one is let through. */
  planSentBackAt: number | null;
}

const folderOf = (home: Home): string => join(home.logs, "hooks");
const fileOf = (home: Home, session: string): string => join(folderOf(home), `${sha256(session).slice(0, 32)}.json`);

/** A conversation that is unknown, or whose file is damaged, begins now. */
export function recall(home: Home, session: string): Memory {
  try {
    const stored: unknown = JSON.parse(readFileSync(fileOf(home, session), "utf8"));
    if (fieldsOf(stored).format === FORMAT) return stored as Memory;
  } catch {
    // Falls through to a new one.
  }
  return { format: FORMAT, startedAt: Date.now(), worktrees: [], plans: [], planSentBackAt: null };
}

/** Call this before speaking: a reminder that cannot be remembered would come back for ever. */
export function remember(home: Home, session: string, memory: Memory): void {
  makePrivateFolder(folderOf(home));
  const draft = `${fileOf(home, session)}.${process.pid}`;
  writeFileSync(draft, JSON.stringify(memory), { mode: PRIVATE_FILE });
  renameSync(draft, fileOf(home, session));
}

export function forgetOldConversations(home: Home): void {
  for (const name of readdirSync(folderOf(home))) {
    const path = join(folderOf(home), name);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats && Date.now() - stats.mtimeMs > KEPT_MS) rmSync(path, { force: true, recursive: true });
  }
}
