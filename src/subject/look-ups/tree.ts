// One version of a folder's files. A tree knows nothing of secrets: only `readable-files.ts` reads
// from it.

import { join } from "node:path";
import { isRegular, readDisk } from "../disk.ts";
import { isLinkFree } from "../paths.ts";

export interface Tree {
  /** The real path that the tree's paths start from. */
  root: string;
  /**
   * Each file that git does not ignore, with its object's name, or null where it is read from disk.
   */
  files: Map<string, string | null>;
  /** The files that git encrypts, which are plain text on disk. */
  encrypted: ReadonlySet<string>;
  /** Leaves out what is missing, too large or behind a link. */
  read(paths: readonly string[]): Promise<Map<string, Buffer>>;
  /** Every file that holds one of the texts, and perhaps other files. */
  mayContain(texts: readonly string[]): Promise<Iterable<string>>;
}

/** No larger file is read or searched. */
export const LARGEST_LOOKED_UP_FILE = 2_000_000;

export function readFromDisk(root: string, paths: readonly string[]): Map<string, Buffer> {
  const contents = new Map<string, Buffer>();
  for (const path of paths) {
    if (!isLinkFree(root, path)) continue;
    const file = readDisk(join(root, path), LARGEST_LOOKED_UP_FILE);
    if (file?.whole && isRegular(file.mode)) contents.set(path, file.bytes);
  }
  return contents;
}

/** A tree of the given files, as they are on disk. */
export function diskTree(root: string, paths: readonly string[]): Tree {
  return {
    root,
    files: new Map(paths.map((path) => [path, null])),
    encrypted: new Set(),
    read: (wanted) => Promise.resolve(readFromDisk(root, wanted)),
    mayContain: () => Promise.resolve(paths),
  };
}
