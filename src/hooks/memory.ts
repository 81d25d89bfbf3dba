// What the hooks remember of one conversation. Losing it costs a reminder at most.
import type { Home } from "../store/home.ts";
import { notesOf } from "../store/notes.ts";

export interface Worktree {
  root: string;
  repository: string;
  /** The newest entry of HEAD's reflog that was dealt with, and the stamp that its file had then. */
  reflog: { mark: string | null; stamp: string | null };
  /** The version of each file that was already changed when the conversation began. */
  baseline: [path: string, version: string][];
  /** Versions that were covered, or that the author was reminded of. */
  settled: string[];
}

export interface Memory {
  startedAt: number;
  worktrees: Worktree[];
  /** Hashes of the plans that the author was reminded of. */
  plans: string[];
  /** When a plan was sent back, until the next one is let through. */
  planSentBackAt: number | null;
}

const memories = notesOf<Memory>("conversation");

/** A conversation that is unknown, or whose file is damaged, begins now. */
export const recall = (home: Home, session: string): Memory =>
  memories.read(home, session) ?? {
    startedAt: Date.now(),
    worktrees: [],
    plans: [],
    planSentBackAt: null,
  };

/** Call this before speaking: a reminder that cannot be remembered would come back for ever. */
export const remember = (home: Home, session: string, memory: Memory): void =>
  memories.write(home, session, memory);
