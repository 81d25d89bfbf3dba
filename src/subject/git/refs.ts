// From the names that users type to commits.

import { type ClonstError, invalidInput } from "../../api/error.ts";
import { advice, several } from "../../api/hints.ts";
import { phrase, scopeTerm } from "../../api/phrase.ts";
import { askGit } from "./command.ts";
import type { Repository } from "./repository.ts";

export const USUAL_DEFAULT_BRANCHES = ["main", "master", "trunk", "develop"];
export const DEEPEN = advice(
  "In a shallow clone, fetch more history first: `git fetch --unshallow`.",
);

const NAME_A_COMMIT = advice(
  phrase`Give a branch, a tag or a commit; ${scopeTerm("commit")} also takes a range a..b.`,
);
/** Git reads a whole id as that object, even where a branch has the same name. */
const OBJECT_ID = /^(?:[\da-f]{40}|[\da-f]{64})$/;
const ORIGIN = "refs/remotes/origin/";

interface RefDetails {
  pointsTo: string | undefined;
  upstream: string | undefined;
}

async function listBranches(repository: Repository): Promise<Map<string, RefDetails>> {
  const format = "--format=%(refname) %(symref) %(upstream)";
  const listing = await askGit(repository, "for-each-ref", format, "refs/heads", "refs/remotes");
  const branches = new Map<string, RefDetails>();
  for (const line of (listing ?? "").split("\n")) {
    const [name = "", pointsTo, upstream] = line.split(" ");
    branches.set(name, { pointsTo, upstream });
  }
  return branches;
}

function defaultBranchNames(branches: Map<string, RefDetails>): string[] {
  const named = branches.get(`${ORIGIN}HEAD`)?.pointsTo?.replace(ORIGIN, "");
  return named ? [named, ...USUAL_DEFAULT_BRANCHES] : USUAL_DEFAULT_BRANCHES;
}

/** The branch `ref`, or the default branch, and then its upstream. Empty where `ref` is no branch. */
export async function branchRefs(
  repository: Repository,
  ref: string | undefined,
): Promise<string[]> {
  if (ref === "HEAD" || OBJECT_ID.test(ref ?? "")) return [];
  const branches = await listBranches(repository);
  for (const name of ref === undefined ? defaultBranchNames(branches) : [ref]) {
    const local = `refs/heads/${name}`;
    const upstream = branches.get(local)?.upstream || ORIGIN + name;
    const refs = [local, upstream].filter((one) => branches.has(one));
    if (refs.length > 0) return refs;
  }
  return [];
}

export async function commitOf(repository: Repository, ref: string): Promise<string> {
  if (ref === "HEAD" && repository.head) return repository.head;
  if (ref.startsWith("-")) throw unknownRef(repository, ref);
  const commit = await askGit(repository, "rev-parse", "--verify", "-q", `${ref}^{commit}`);
  if (commit && /^\w+$/.test(commit)) return commit;
  throw unknownRef(repository, ref);
}

export const unknownRef = (repository: Repository, ref: string): ClonstError =>
  invalidInput(
    `${JSON.stringify(ref)} names no commit in ${repository.root}.`,
    several(NAME_A_COMMIT, DEEPEN),
  );
