import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { locateRepository } from "../../subject/git/repository.ts";

/** A worktree, or outside git a folder. */
export interface Project {
  root: string;
  repository: string | null;
}

export async function projectAt(cwd: string): Promise<Project> {
  const folder = realpathSync.native(cwd);
  // The usual case needs no process.
  if (existsSync(join(folder, ".git", "HEAD"))) {
    return { root: folder, repository: realpathSync.native(join(folder, ".git")) };
  }
  const { root = folder, repository = null } = (await locateRepository(folder)) ?? {};
  return { root, repository };
}
