// A commit, the index or the working tree, as a tree to look things up in.

import { isRegular } from "../disk.ts";
import { encryptedPaths } from "../git/attributes.ts";
import { fieldsOf, git } from "../git/command.ts";
import { shieldingObjects } from "../git/entries.ts";
import { objectSizes, readObjects } from "../git/objects.ts";
import type { Repository } from "../git/repository.ts";
import { grepFiles } from "./git-grep.ts";
import { LARGEST_LOOKED_UP_FILE, readFromDisk, type Tree } from "./tree.ts";

export type GitVersion = { kind: "commit"; commit: string } | { kind: "index" | "working_tree" };

interface Listing {
  files: Tree["files"];
  /** Git's search does not reach these. */
  untracked: string[];
  /** Where git must search to reach all the others: a commit, "--cached", or null for the disk. */
  searchIn: (string | null)[];
}

/** The files under `folder`, which is "" or a path from the repository's top level. */
export async function gitTree(
  repository: Repository,
  version: GitVersion,
  folder: string,
): Promise<Tree> {
  const pathspec = `:(literal)${folder || "."}`;
  const { files, untracked, searchIn } = await shieldingObjects(repository, (shielded) =>
    list(shielded, version, pathspec),
  );
  return {
    root: repository.root,
    files,
    encrypted: await encryptedAmong(repository, files),
    read: (paths) => readFiles(repository, files, paths),
    async mayContain(texts) {
      const found = await shieldingObjects(repository, (shielded) =>
        Promise.all(searchIn.map((where) => grepFiles(shielded, texts, where, pathspec))),
      );
      if (found.includes(null)) return files.keys();
      return [...untracked, ...found.flatMap((paths) => paths ?? [])];
    },
  };
}

function list(repository: Repository, version: GitVersion, pathspec: string): Promise<Listing> {
  if (version.kind === "commit") return listCommit(repository, version.commit, pathspec);
  if (version.kind === "index") return listIndex(repository, pathspec);
  return listWorkingTree(repository, pathspec);
}

const pathOf = (row: string): string => row.slice(row.indexOf("\t") + 1);

async function listCommit(
  repository: Repository,
  commit: string,
  pathspec: string,
): Promise<Listing> {
  const files: Tree["files"] = new Map();
  for (const row of fieldsOf(await git(repository, ["ls-tree", "-rz", commit, "--", pathspec]))) {
    const [mode = "", , oid = ""] = row.split(/[ \t]/, 3);
    if (isRegular(mode)) files.set(pathOf(row), oid);
  }
  return { files, untracked: [], searchIn: [commit] };
}

async function listIndex(repository: Repository, pathspec: string): Promise<Listing> {
  const files: Tree["files"] = new Map();
  for (const row of fieldsOf(await git(repository, ["ls-files", "-sz", "--", pathspec]))) {
    const [mode = "", oid = "", stage] = row.split(/[ \t]/, 3);
    if (isRegular(mode) && stage === "0") files.set(pathOf(row), oid);
  }
  return { files, untracked: [], searchIn: ["--cached"] };
}

async function listWorkingTree(repository: Repository, pathspec: string): Promise<Listing> {
  const [tracked, others] = await Promise.all([
    git(repository, ["ls-files", "-vz", "--", pathspec]),
    git(repository, ["ls-files", "-z", "--others", "--exclude-standard", "--", pathspec]),
  ]);
  const untracked = fieldsOf(others).filter((path) => !path.endsWith("/"));
  const files: Tree["files"] = new Map(untracked.map((path) => [path, null]));
  const unwatched: string[] = [];
  for (const row of fieldsOf(tracked)) {
    const isWatched = row.startsWith("H") || row.startsWith("M");
    if (isWatched) files.set(row.slice(2), null);
    else unwatched.push(row.slice(2));
  }
  if (unwatched.length === 0) return { files, untracked, searchIn: [null] };

  // People mark a file skip-worktree or assume-unchanged to keep their own passwords in it. Git
  // then ignores the copy on disk, and so do we.
  const index = await listIndex(repository, pathspec);
  for (const path of unwatched) {
    const oid = index.files.get(path);
    if (oid) files.set(path, oid);
  }
  return { files, untracked, searchIn: [null, "--cached"] };
}

async function encryptedAmong(repository: Repository, files: Tree["files"]): Promise<Set<string>> {
  if (!repository.encrypts) return new Set();
  const entries = [...files.keys()].map((path) => ({ path, before: null, after: null }));
  return encryptedPaths(repository, entries);
}

async function readFiles(
  repository: Repository,
  files: Tree["files"],
  paths: readonly string[],
): Promise<Map<string, Buffer>> {
  const onDisk = paths.filter((path) => files.get(path) === null);
  const contents = readFromDisk(repository.root, onDisk);
  const oids = paths.flatMap((path) => files.get(path) ?? []);
  const objects = await readPresentObjects(repository, oids);
  for (const path of paths) {
    const bytes = objects.get(files.get(path) ?? "");
    if (bytes) contents.set(path, bytes);
  }
  return contents;
}

async function readPresentObjects(
  repository: Repository,
  oids: readonly string[],
): Promise<Map<string, Buffer>> {
  try {
    const sizes = [...(await objectSizes(repository, oids))];
    const small = sizes.filter(([, size]) => size <= LARGEST_LOOKED_UP_FILE).map(([oid]) => oid);
    return await readObjects(repository, small);
  } catch {
    // A partial clone lacks some objects, and one of those must not hide the others.
    if (oids.length <= 1) return new Map();
    const half = Math.ceil(oids.length / 2);
    const first = await readPresentObjects(repository, oids.slice(0, half));
    const second = await readPresentObjects(repository, oids.slice(half));
    return new Map([...first, ...second]);
  }
}
