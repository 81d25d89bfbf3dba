// Git looks upwards for a repository, so it also answers for a folder that it does not track.

import { join } from "node:path";
import { invalidInput } from "../../api/error.ts";
import { diskMode } from "../disk.ts";
import { foldersTo, pathWithin } from "../paths.ts";
import { askGit, type GitContext, tryGit } from "./command.ts";

/** What marks the top of a checkout, and of which system. */
const CHECKOUT_MARKS = {
  ".jj": "a jj workspace",
  ".hg": "a Mercurial checkout",
  ".sl": "a Sapling checkout",
  ".svn": "a Subversion checkout",
  ".bzr": "a Bazaar checkout",
  ".pijul": "a Pijul checkout",
  _darcs: "a Darcs checkout",
  ".fslckout": "a Fossil checkout",
  _FOSSIL_: "a Fossil checkout",
};

/** Why the changes of the worktree around `folder` are not those of `folder`, or null. */
export async function whyForeign(worktree: GitContext, folder: string): Promise<string | null> {
  const path = pathWithin(worktree.root, folder);
  if (!path) return null;

  const foldersBelowRoot = [...foldersTo(path).slice(1), path];
  for (const below of foldersBelowRoot) {
    const checkout = checkoutAt(join(worktree.root, below));
    if (checkout && !(await isTracked(worktree, below))) return `is in ${checkout}`;
  }

  if (!(await isIgnored(worktree, path))) return null;
  return (await isTracked(worktree, path)) ? null : "is ignored by git";
}

export async function refuseForeignTree(worktree: GitContext, folder: string): Promise<void> {
  const reason = await whyForeign(worktree, folder);
  if (reason === null) return;
  throw invalidInput(
    `${folder} ${reason}, so git cannot tell what changed there. It sees only the changes of the repository around it, ${worktree.root}.`,
    { kind: "name_repository" },
  );
}

function checkoutAt(folder: string): string | undefined {
  const marks = Object.entries(CHECKOUT_MARKS);
  return marks.find(([mark]) => diskMode(join(folder, mark)) !== null)?.[1];
}

async function isIgnored(worktree: GitContext, path: string): Promise<boolean> {
  // Reading a sparse index can write objects, so the index is left out.
  const { ok } = await tryGit(worktree, ["check-ignore", "-q", "--no-index", "--", `./${path}`]);
  return ok;
}

/** A folder may be ignored, or hold a stray mark, and still have files in the repository. */
async function isTracked(worktree: GitContext, path: string): Promise<boolean> {
  return (await askGit(worktree, "rev-parse", "--verify", "-q", `HEAD:${path}`)) !== null;
}
