// The files that the base commit marks `linguist-generated`. A change cannot hide its own files by marking them.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";
import { MODE } from "../disk.ts";
import { fieldsOf, git, tryGit } from "../git/command.ts";
import { readObjects } from "../git/objects.ts";
import type { Repository } from "../git/repository.ts";

const ATTRIBUTE = "linguist-generated";
const LARGEST_ATTRIBUTE_FILE = 1_000_000;

interface AttributeFile {
  path: string;
  oid: string;
}

function attributeFilesAbove(paths: readonly string[]): string[] {
  const folders = new Set(["."]);
  for (const path of paths) {
    for (let up = posix.dirname(path); !folders.has(up); up = posix.dirname(up)) folders.add(up);
  }
  // Git reads the names line by line.
  return [...folders]
    .filter((folder) => !/[\r\n]/.test(folder))
    .map((folder) => posix.join(folder, ".gitattributes"));
}

/** What git cannot read, as in a partial clone, marks nothing, so those files are reviewed. */
async function filesInCommit(
  repository: Repository,
  commit: string,
  paths: string[],
): Promise<AttributeFile[]> {
  const input = paths.map((path) => `${commit}:${path}\n`).join("");
  const { ok, stdout } = await tryGit(repository, ["cat-file", "--batch-check", "--buffer"], input);
  const rows = ok ? stdout.toString().split("\n") : [];
  return paths.flatMap((path, at) => {
    const [, oid, size] = /^([\da-f]+) blob (\d+)$/.exec(rows[at] ?? "") ?? [];
    return oid && Number(size) <= LARGEST_ATTRIBUTE_FILE ? { path, oid } : [];
  });
}

/** Before version 2.40, git reads attributes from no commit, so they go into an index of a scratch repository. */
async function askAttribute(
  repository: Repository,
  files: AttributeFile[],
  paths: readonly string[],
): Promise<string[]> {
  const scratch = mkdtempSync(join(tmpdir(), "clonst-"));
  const objects = JSON.stringify(join(repository.repository, "objects"));
  const context = {
    root: scratch,
    // The user's own attribute files are no part of the commit.
    options: [
      "-c",
      "core.attributesFile=",
      "-c",
      "core.ignoreCase=false",
      "-c",
      `core.hooksPath=${scratch}`,
    ],
    env: { GIT_ALTERNATE_OBJECT_DIRECTORIES: objects, GIT_ATTR_NOSYSTEM: "1" },
  };
  try {
    const format = repository.hashName === "sha1" ? [] : [`--object-format=${repository.hashName}`];
    await git(context, ["init", "--quiet", "--template=", ...format]);
    const rows = files.map(({ path, oid }) => `${MODE.file} ${oid}\t${path}\0`);
    await git(context, ["update-index", "-z", "--index-info"], rows.join(""));
    const input = paths.map((path) => `${path}\0`).join("");
    return fieldsOf(
      await git(context, ["check-attr", "--cached", "-z", "--stdin", ATTRIBUTE], input),
    );
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

export async function generatedPaths(
  repository: Repository | null,
  base: string | null,
  paths: readonly string[],
): Promise<Set<string>> {
  if (!repository || base === null || paths.length === 0) return new Set();
  const files = await filesInCommit(repository, base, attributeFilesAbove(paths));
  const texts = await readObjects(
    repository,
    files.map(({ oid }) => oid),
  );
  if (![...texts.values()].some((text) => text.includes(ATTRIBUTE))) return new Set();

  // Git answers with three fields for each path: the path, the attribute and its value.
  const fields = await askAttribute(repository, files, paths);
  const isMarked = (at: number): boolean => ["set", "true"].includes(fields[3 * at + 2] ?? "");
  return new Set(paths.filter((_, at) => isMarked(at)));
}
