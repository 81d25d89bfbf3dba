import { askGit, type GitContext } from "./command.ts";

/** A commit is its own ancestor. False also where either names no commit. */
export async function isAncestor(git: GitContext, commit: string, of: string): Promise<boolean> {
  return (await askGit(git, "merge-base", "--is-ancestor", "--", commit, of)) !== null;
}
