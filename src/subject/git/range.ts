// Which commits a target compares.

import { invalidInput } from "../../api/error.ts";
import { advice, several } from "../../api/hints.ts";
import { phrase, scopeTerm } from "../../api/phrase.ts";
import type { Target } from "../../api/subject.ts";
import { askGit } from "./command.ts";
import type { Repository } from "./repository.ts";

export interface Range {
  /** Null compares with nothing. */
  base: string | null;
  /** Null stands for the working tree or the index. */
  tip: string | null;
}

const USUAL_DEFAULTS = ["main", "master", "trunk", "develop"];
const DEEPEN = advice("In a shallow clone, fetch more history first: `git fetch --unshallow`.");

/** `pinned` is the range of the review's last snapshot of the same target. */
export async function resolveRange(
  repository: Repository,
  target: Target,
  pinned: Range | null,
): Promise<Range> {
  const ref = target.ref || undefined;
  if (ref !== undefined && /^-|[\0\n]/.test(ref)) throw unknownRef(repository, ref);
  if (target.scope === "branch") {
    return { base: await branchBase(repository, ref, pinned), tip: null };
  }
  if (target.scope === "commit") return commitRange(repository, ref ?? "HEAD", pinned);
  return { base: pinned ? pinned.base : repository.head, tip: null };
}

/** The base stays and the tip is read anew, so an amended or a further commit joins the review. */
async function commitRange(
  repository: Repository,
  ref: string,
  pinned: Range | null,
): Promise<Range> {
  const [first = "", last] = ref.split(/\.{2,3}/);
  const tip = await commitOf(repository, (last ?? first) || "HEAD");
  if (pinned) return { base: pinned.base, tip };
  if (last !== undefined) {
    return {
      base: await mergeBase(repository, tip, [await commitOf(repository, first || "HEAD")], ref),
      tip,
    };
  }
  // Read from the object: at the edge of a shallow clone, git pretends that there is no parent.
  const parent = /^tree \w+\nparent (\w+)/.exec(
    (await askGit(repository, "cat-file", "commit", tip)) ?? "",
  )?.[1];
  if (parent && (await askGit(repository, "cat-file", "-e", parent)) === null) {
    throw invalidInput(
      `The parent of ${ref} is not in this clone, so its change is unknown.`,
      DEEPEN,
    );
  }
  return { base: parent ?? null, tip };
}

async function branchBase(
  repo: Repository,
  ref: string | undefined,
  pinned: Range | null,
): Promise<string | null> {
  if (repo.head === null || pinned?.base === null) return null;
  const refs = await branchRefs(repo, ref);
  // Such a ref moves with each commit, and would hide the work behind it.
  const followsHead =
    refs.includes(`refs/heads/${repo.branch}`) || /^(HEAD|@)($|[~^])/.test(ref ?? "");
  if (pinned && followsHead) return pinned.base;
  if (refs.length > 0) return mergeBase(repo, repo.head, refs, ref ?? "the default branch");
  if (ref !== undefined) return mergeBase(repo, repo.head, [await commitOf(repo, ref)], ref);
  throw invalidInput(
    `${repo.root} has no default branch: no origin/HEAD, and none of ${USUAL_DEFAULTS.join(", ")}.`,
    { kind: "name_base" },
  );
}

/** A branch and its upstream. Given both, `merge-base` picks the later point of departure. */
async function branchRefs(repository: Repository, ref: string | undefined): Promise<string[]> {
  const format = "--format=%(refname) %(symref) %(upstream)";
  const listing =
    (await askGit(repository, "for-each-ref", format, "refs/heads", "refs/remotes")) ?? "";
  const rows = listing.split("\n").map((line) => line.split(" "));
  const known = new Map(rows.map(([name = "", symref, upstream]) => [name, { symref, upstream }]));
  const remoteHead = known
    .get("refs/remotes/origin/HEAD")
    ?.symref?.replace("refs/remotes/origin/", "");
  for (const name of ref === undefined
    ? [...(remoteHead ? [remoteHead] : []), ...USUAL_DEFAULTS]
    : [ref]) {
    const local = `refs/heads/${name}`;
    const refs = [local, known.get(local)?.upstream || `refs/remotes/origin/${name}`].filter(
      (one) => known.has(one),
    );
    if (refs.length > 0 && name !== "HEAD") return refs;
  }
  return [];
}

async function mergeBase(
  repository: Repository,
  tip: string,
  others: string[],
  name: string,
): Promise<string> {
  const base = await askGit(repository, "merge-base", tip, ...others);
  if (base) return base;
  throw invalidInput(
    `No common ancestor was found for ${name} in ${repository.root}.`,
    several(advice("Check the ref."), DEEPEN),
  );
}

async function commitOf(repository: Repository, ref: string): Promise<string> {
  if (ref === "HEAD" && repository.head) return repository.head;
  const commit = ref.startsWith("-")
    ? null
    : await askGit(repository, "rev-parse", "--verify", "-q", `${ref}^{commit}`);
  if (commit && /^\w+$/.test(commit)) return commit;
  throw unknownRef(repository, ref);
}

const unknownRef = (repository: Repository, ref: string): Error =>
  invalidInput(
    `${JSON.stringify(ref)} names no commit in ${repository.root}.`,
    several(
      advice(
        phrase`Give a branch, a tag or a commit; ${scopeTerm("commit")} also takes a range a..b.`,
      ),
      DEEPEN,
    ),
  );
