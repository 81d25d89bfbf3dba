// Reading files from git's object store.

import { createHash } from "node:crypto";
import type { ClonstError } from "../../api/error.ts";
import type { Bytes } from "../disk.ts";
import { git, gitFailed, tryGit } from "./command.ts";
import type { Repository } from "./repository.ts";

/** What git holds in place of a file in Git LFS: its hash and its size. */
export const LFS_POINTER = /^version https:\S+\noid sha256:(\w+)\nsize (\d+)\n$/;

const BATCH_BYTES = 16_000_000;
const FIRST_BYTES = 8000;

/** The name that git would give to a file of these bytes. */
export const objectIdOf = ({ hashName }: Repository, bytes: Buffer): string =>
  createHash(hashName).update(`blob ${bytes.length}\0`).update(bytes).digest("hex");

/** An object never changes, so git is asked for its size once while a repository is open. */
const knownSizes = new WeakMap<Repository, Map<string, number>>();

export async function objectSizes(
  repository: Repository,
  oids: readonly string[],
): Promise<Map<string, number>> {
  const known = knownSizes.get(repository) ?? new Map<string, number>();
  knownSizes.set(repository, known);
  const unknown = oids.filter((oid) => !known.has(oid));
  for (const [oid, size] of await askSizes(repository, unknown)) known.set(oid, size);
  return new Map(oids.map((oid) => [oid, known.get(oid) ?? 0]));
}

const missingObject = ({ root }: Repository, oid: string): ClonstError =>
  gitFailed(root, `the object ${oid} is missing`);

async function askSizes(
  repository: Repository,
  oids: readonly string[],
): Promise<Map<string, number>> {
  const sizes = new Map<string, number>();
  if (oids.length === 0) return sizes;
  const input = `${oids.join("\n")}\n`;
  const output = await git(repository, ["cat-file", "--batch-check", "--buffer"], input);
  for (const row of output.toString().trim().split("\n")) {
    const [oid = "", , size] = row.split(" ");
    if (size === undefined) throw missingObject(repository, oid);
    sizes.set(oid, Number(size));
  }
  return sizes;
}

/** The caller has checked, with `objectSizes`, that these exist and fit in memory. */
export async function readObjects(
  repository: Repository,
  oids: readonly string[],
): Promise<Map<string, Buffer>> {
  const objects = new Map<string, Buffer>();
  if (oids.length === 0) return objects;
  const output = await git(repository, ["cat-file", "--batch", "--buffer"], `${oids.join("\n")}\n`);
  let at = 0;
  for (const oid of oids) {
    const start = output.indexOf("\n", at) + 1;
    const size = Number(output.toString("latin1", at, start).split(" ")[2]);
    if (Number.isNaN(size)) throw missingObject(repository, oid);
    objects.set(oid, output.subarray(start, start + size));
    at = start + size + 1;
  }
  return objects;
}

/** Reads a batch at a time. An object over `limit` gives only its first bytes. */
export async function* eachObject(
  repository: Repository,
  oids: readonly string[],
  limit: number,
): AsyncGenerator<[string, Bytes]> {
  const batches: string[][] = [];
  let room = 0;
  for (const [oid, size] of await objectSizes(repository, oids)) {
    if (size > limit) {
      yield [oid, { bytes: await firstBytesOf(repository, oid), size, whole: false }];
      continue;
    }
    if (size >= room) {
      batches.push([]);
      room = BATCH_BYTES;
    }
    batches.at(-1)?.push(oid);
    room -= size;
  }
  for (const batch of batches) {
    for (const [oid, bytes] of await readObjects(repository, batch)) {
      yield [oid, { bytes, size: bytes.length, whole: true }];
    }
  }
}

/** Enough of a very large object to tell text from binary. */
async function firstBytesOf(repository: Repository, oid: string): Promise<Buffer> {
  // Small windows keep git from mapping the whole pack into memory.
  const options = [...(repository.options ?? []), "-c", "core.packedGitWindowSize=1m"];
  const context = { ...repository, options, enoughBytes: FIRST_BYTES };
  const { stdout } = await tryGit(context, ["cat-file", "blob", oid]);
  return stdout.subarray(0, FIRST_BYTES);
}
