import { realpathSync } from "node:fs";
import type { Home } from "../../store/home.ts";
import { locateRepository } from "../../subject/git/repository.ts";
import { pathWithin, realPathOrNull } from "../../subject/paths.ts";
import { identifyRepository } from "../repository/identify.ts";
import type { IndexEntry } from "./entry.ts";
import type { ReviewIndex } from "./open.ts";

/** The worktree's top level. Outside git, the folder itself. If it has moved, that is noted. */
export async function projectRoot(home: Home, cwd: string): Promise<string> {
  const location = await locateRepository(cwd);
  if (location) await identifyRepository(home, location);
  return location?.root ?? realpathSync.native(cwd);
}

/** Newest first. Another worktree holds other work, so its reviews are left out. */
export function reviewsIn({ entries }: ReviewIndex, root: string): IndexEntry[] {
  const folders = [...new Set(entries.map(({ folder }) => folder))];
  const isInside = (folder: string): boolean =>
    pathWithin(root, realPathOrNull(folder) ?? folder) !== null;
  const inside = new Set(folders.filter(isInside));
  return entries.filter(({ worktree, folder }) =>
    worktree === null ? inside.has(folder) : worktree === root,
  );
}
