// The changes of a branch that another clone may be asked to check.

import type { Target } from "../../api/subject.ts";
import { askGit } from "../../subject/git/command.ts";
import { branchRefs, commitOf } from "../../subject/git/refs.ts";
import type { Repository } from "../../subject/git/repository.ts";

const MOST_SINGLE_COMMITS = 30;

/** Where the branch left `ref` or the default branch. On that branch itself: what is not pushed. */
async function startOfWork(
  repository: Repository,
  ref: string | undefined,
): Promise<string | null> {
  const refs = await branchRefs(repository, ref);
  if (refs.length === 0 && ref !== undefined) refs.push(await commitOf(repository, ref));
  const others = refs.filter((each) => each !== `refs/heads/${repository.branch}`);
  return others.length === 0 ? null : askGit(repository, "merge-base", "HEAD", ...others);
}

/** The first target is the whole of the work. The others are its parts. */
export async function targetsOfBranch(
  repository: Repository,
  ref: string | undefined,
): Promise<Target[]> {
  const uncommitted: Target[] = [{ scope: "uncommitted" }, { scope: "staged" }];
  const start = await startOfWork(repository, ref);
  // With no commit ahead, the last one may be a squashed branch, or may have been pushed already.
  if (start === null || start === repository.head) {
    return [...uncommitted, { scope: "commit", ref: "HEAD" }];
  }
  const range = `${start}..HEAD`;
  const limit = `--max-count=${MOST_SINGLE_COMMITS}`;
  const listing = await askGit(repository, "rev-list", "--no-merges", limit, range, "--");
  const commits = listing?.match(/\w+/g) ?? [];
  return [
    { scope: "branch", ref: start },
    { scope: "commit", ref: range },
    ...uncommitted,
    ...commits.map((commit): Target => ({ scope: "commit", ref: commit })),
  ];
}
