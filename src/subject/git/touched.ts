// Tells a file that was only touched from one that changed.
// Git would rewrite the index and run filters for that, so it is done here with neither.

import { createHash } from "node:crypto";
import { join } from "node:path";
import { type Bytes, hashFile, isRegular, MODE, readDisk } from "../disk.ts";
import { git } from "./command.ts";
import type { Entry } from "./entries.ts";
import { LFS_POINTER, objectIdOf, objectSizes, readObjects } from "./objects.ts";
import type { Repository } from "./repository.ts";

/** A file on disk that may yet be the same as the object `oid`. */
interface Suspect {
  entry: Entry;
  oid: string;
  size: number;
}

const READ_AT_ONCE = 4_000_000;
const POINTER_BYTES = { smallest: 120, largest: 200 };
/** A file that git converts has one of these: CRLF, UTF-16 or an `ident` keyword. */
const SIGNS_OF_CONVERSION = ["\r", "\0", "$Id"];

export async function withoutTouched(
  repository: Repository,
  entries: readonly Entry[],
): Promise<Entry[]> {
  const same = new Set<Entry>();
  const maybeConverted: Suspect[] = [];
  const maybeStored: Suspect[] = [];
  for (const entry of entries) {
    if (!entry.before || !mayBeOnlyTouched(entry)) continue;
    const file = readDisk(join(repository.root, entry.path), READ_AT_ONCE);
    if (!file) continue;
    const { oid, bytes: unstored } = entry.before;
    if (file.whole && objectIdOf(repository, file.bytes) === oid) {
      same.add(entry);
      continue;
    }
    if (!isRegular(file.mode)) continue;
    const suspect = { entry, oid, size: file.size };
    if (mayBeConverted(file)) maybeConverted.push(suspect);
    if (!unstored) maybeStored.push(suspect);
  }

  const found = await Promise.all([
    sameOnceConverted(repository, maybeConverted),
    sameAsStored(repository, maybeStored),
  ]);
  for (const { entry } of found.flat()) same.add(entry);
  return entries.filter((entry) => !same.has(entry));
}

function mayBeOnlyTouched({ before, after }: Entry): boolean {
  if (!after || after.oid !== null) return false;
  return before?.mode === after.mode && after.mode !== MODE.submodule;
}

const mayBeConverted = ({ bytes, whole }: Bytes): boolean =>
  whole && SIGNS_OF_CONVERSION.some((sign) => bytes.includes(sign));

const quotedForGit = (path: string): string =>
  `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;

/** Git's built-in conversions: line ends, `working-tree-encoding` and `ident`. */
async function sameOnceConverted(repository: Repository, suspects: Suspect[]): Promise<Suspect[]> {
  if (suspects.length === 0) return [];
  const input = suspects.map(({ entry }) => `${quotedForGit(entry.path)}\n`).join("");
  const output = await git(repository, ["hash-object", "--stdin-paths"], input);
  const oids = output.toString().split("\n");
  return suspects.filter(({ oid }, at) => oids[at] === oid);
}

/** Files too large to have been read at once, and those of which git holds a Git LFS pointer. */
async function sameAsStored(repository: Repository, suspects: Suspect[]): Promise<Suspect[]> {
  const oids = suspects.map(({ oid }) => oid);
  const sizes = await objectSizes(repository, oids);
  const maybePointers = [...sizes]
    .filter(([, size]) => size >= POINTER_BYTES.smallest && size <= POINTER_BYTES.largest)
    .map(([oid]) => oid);
  const pointers = await readObjects(repository, maybePointers);

  return suspects.filter(({ entry, oid, size }) => {
    const path = join(repository.root, entry.path);
    const pointer = LFS_POINTER.exec(pointers.get(oid)?.toString() ?? "");
    if (pointer) {
      return Number(pointer[2]) === size && hashFile(path, createHash("sha256")) === pointer[1];
    }
    if (size <= READ_AT_ONCE || sizes.get(oid) !== size) return false;
    return hashFile(path, createHash(repository.hashName).update(`blob ${size}\0`)) === oid;
  });
}
