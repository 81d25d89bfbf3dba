// Which trees make up an open project. Mostly it is one: the version of the repository that is
// under review.

import { join } from "node:path";
import { walk } from "../changes/walk.ts";
import { diskMode, isRegular } from "../disk.ts";
import { tryGit } from "../git/command.ts";
import { openRepository } from "../git/repository.ts";
import { type Omits, REASON } from "../omissions.ts";
import { pathWithin } from "../paths.ts";
import type { Source } from "../snapshot.ts";
import { gitTree, type GitVersion } from "./git-tree.ts";
import { diskTree, type Tree } from "./tree.ts";

type ForbiddenIn = (root: string) => Omits;

const MOST_INNER_REPOSITORIES = 20;

/** `project` is a real path. Throws a `ClonstError` where its files cannot be listed. */
export async function projectTrees(
  project: string,
  source: Source | null,
  forbiddenIn: ForbiddenIn,
): Promise<Tree[]> {
  let outermost: Tree;
  try {
    outermost = await repositoryTree(project, source);
  } catch (error) {
    // Only git knows what a repository ignores and encrypts, so one that git refuses is not read
    // without it.
    if (!(await isOutsideGit(project))) throw error;
    return folderTrees(project, source, forbiddenIn);
  }
  const reviewed = source?.origin.repository ? source.origin.root : null;
  if (reviewed === null || reviewed === outermost.root || !pathWithin(project, reviewed)) {
    return [outermost];
  }
  return [outermost, await repositoryTree(reviewed, source)];
}

async function repositoryTree(folder: string, source: Source | null): Promise<Tree> {
  const repository = await openRepository(folder);
  const version = versionOf(repository.root, source);
  return gitTree(repository, version, pathWithin(repository.root, folder) ?? "");
}

function versionOf(root: string, source: Source | null): GitVersion {
  if (source?.origin.root !== root) return { kind: "working_tree" };
  if (source.tip !== null) return { kind: "commit", commit: source.tip };
  return { kind: source.target.scope === "staged" ? "index" : "working_tree" };
}

async function isOutsideGit(folder: string): Promise<boolean> {
  const { stderr } = await tryGit({ root: folder }, ["rev-parse", "--git-dir"]);
  if (stderr.includes("not a git repository")) return true;
  return stderr.includes("git is not on PATH") && !holdsRepository(folder);
}

const holdsRepository = (folder: string): boolean => diskMode(join(folder, ".git")) !== null;

/** A folder outside git, and each repository in it. */
async function folderTrees(
  project: string,
  source: Source | null,
  forbiddenIn: ForbiddenIn,
): Promise<Tree[]> {
  const forbidden = forbiddenIn(project);
  const skipsFolder: Omits = (path) =>
    forbidden(path) ?? (holdsRepository(join(project, path)) ? REASON.nested : null);
  const { entries, omitted } = walk(project, [""], skipsFolder);
  const paths = entries.filter(({ after }) => isRegular(after?.mode ?? null));
  const trees = [
    diskTree(
      project,
      paths.map(({ path }) => path),
    ),
  ];
  const inner = omitted.filter(({ reason }) => reason === REASON.nested);
  for (const { file } of inner.slice(0, MOST_INNER_REPOSITORIES)) {
    const tree = await repositoryTree(join(project, file), source).catch(() => null);
    if (tree) trees.push(tree);
  }
  return trees;
}
