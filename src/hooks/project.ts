import { existsSync, readdirSync, realpathSync } from "node:fs";
import type { Home } from "../store/home.ts";

/** A worktree, or outside git a folder. */
export interface Project {
  root: string;
  repository: string | null;
}

export const projectOf = (worktree: Project | null, cwd: string): Project =>
  worktree ?? { root: realpathSync.native(cwd), repository: null };

/** Whether the code that reads journals is worth loading. */
export const hasJournals = (home: Home): boolean =>
  existsSync(home.logs) && readdirSync(home.logs).some((name) => name.endsWith(".jsonl"));
