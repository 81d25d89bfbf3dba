// Git tells a touched file from a changed one by rewriting the index and running filters. This does it with neither.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { hashFile, isRegular, MODE, readDisk } from "../disk.ts";
import { git } from "./command.ts";
import type { Entry } from "./entries.ts";
import { LFS_POINTER, objectSizes, readObjects } from "./objects.ts";
import type { Repository } from "./repository.ts";

interface Suspect {
  entry: Entry;
  oid: string;
  size: number;
}

const READ_AT_ONCE = 4_000_000;
const POINTER_BYTES = { smallest: 120, largest: 200 };

export async function withoutTouched(
  repository: Repository,
  entries: readonly Entry[],
): Promise<Entry[]> {
  const same = new Set<Entry>();
  const converted: Suspect[] = [];
  const opaque: Suspect[] = [];
  for (const entry of entries) {
    const { before, after, path } = entry;
    if (
      !before ||
      !after ||
      after.oid ||
      before.mode !== after.mode ||
      after.mode === MODE.submodule
    ) {
      continue;
    }
    const file = readDisk(join(repository.root, path), READ_AT_ONCE);
    if (!file) continue;
    const suspect = { entry, oid: before.oid, size: file.size };
    const hash = createHash(repository.hashName).update(`blob ${file.size}\0`);
    if (hash.update(file.bytes).digest("hex") === before.oid) same.add(entry);
    else if (isRegular(file.mode)) {
      if (file.whole && ["\r", "\0", "$Id"].some((sign) => file.bytes.includes(sign))) {
        converted.push(suspect);
      }
      opaque.push(suspect);
    }
  }
  const found = await Promise.all([
    sameOnceConverted(repository, converted),
    sameAsStored(repository, opaque),
  ]);
  for (const { entry } of found.flat()) same.add(entry);
  return entries.filter((entry) => !same.has(entry));
}

/** Git's built-in conversions: line ends, `working-tree-encoding` and `ident`. */
async function sameOnceConverted(repository: Repository, suspects: Suspect[]): Promise<Suspect[]> {
  if (suspects.length === 0) return [];
  const quoted = suspects.map(
    ({ entry }) => `"${entry.path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"\n`,
  );
  const oids = (await git(repository, ["hash-object", "--stdin-paths"], quoted.join("")))
    .toString()
    .split("\n");
  return suspects.filter(({ oid }, at) => oids[at] === oid);
}

/** Files too large to have been read at once, and those of which git holds only a Git LFS pointer. */
async function sameAsStored(repository: Repository, suspects: Suspect[]): Promise<Suspect[]> {
  const oids = suspects.map(({ oid }) => oid);
  const sizes = await objectSizes(repository, oids);
  const small = [...sizes].filter(
    ([, size]) => size >= POINTER_BYTES.smallest && size <= POINTER_BYTES.largest,
  );
  const pointers = await readObjects(repository, [...new Map(small).keys()]);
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
