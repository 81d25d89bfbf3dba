// Asks for files that this clone may lack.

import { type GitContext, tryGit } from "./command.ts";

export interface StoredBlob {
  oid: string;
  size: number;
}

/** Each name is an object's id, or `commit:path`. One that names no file here is left out. */
export async function findBlobs(
  git: GitContext,
  names: readonly string[],
): Promise<Map<string, StoredBlob>> {
  const blobs = new Map<string, StoredBlob>();
  const asked = [...new Set(names)].filter((name) => !/[\r\n]/.test(name));
  if (asked.length === 0) return blobs;
  const { stdout } = await tryGit(git, ["cat-file", "--batch-check"], `${asked.join("\n")}\n`);
  const rows = stdout.toString().split("\n");
  for (const [at, name] of asked.entries()) {
    const [, oid, size] = /^(\w+) blob (\d+)$/.exec(rows[at] ?? "") ?? [];
    if (oid) blobs.set(name, { oid, size: Number(size) });
  }
  return blobs;
}
