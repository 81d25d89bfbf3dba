// Reads both sides of each entry, from the object store or the working tree, in bounded memory.

import { join } from "node:path";
import { type Decoded, decodeQuickly } from "../../text/decode.ts";
import { sha256 } from "../../text/hash.ts";
import { type Bytes, MODE, readDisk } from "../disk.ts";
import { askGit } from "../git/command.ts";
import type { Entry } from "../git/entries.ts";
import { eachObject } from "../git/objects.ts";
import type { Repository } from "../git/repository.ts";
import { REASON } from "../omissions.ts";
import { type Side, sideOf } from "./side.ts";

export type { Side } from "./side.ts";

export interface Change {
  path: string;
  renamedFrom: string | null;
  before: Side | null;
  after: Side | null;
}

export interface Reader {
  root: string;
  repository: Repository | null;
  /** Spares reading an object that an earlier snapshot holds. */
  recall?: ((oid: string) => { hash: string; text: string } | null) | undefined;
  /** Give `decodeFile` for text that is to be sent. Comparing versions needs no detector. */
  decode?: ((bytes: Buffer, path: string) => Promise<Decoded | null>) | undefined;
  showsMinified?: boolean;
}

/** No larger file is compared or sent. */
export const LARGEST_FILE = 20_000_000;
const MOST_HELD_TEXT = 80_000_000;

/** One side of an entry, not yet read. */
interface Unread {
  mode: string;
  oid: string | null;
  bytes?: Buffer;
}

interface Use {
  path: string;
  unread: Unread;
}

export async function readChanges(reader: Reader, entries: readonly Entry[]): Promise<Change[]> {
  const sides = new Map<Unread, Side>();
  let held = 0;
  for await (const [unread, side] of eachSide(reader, entries)) {
    held += side.text?.length ?? 0;
    sides.set(unread, held > MOST_HELD_TEXT ? { ...side, text: null } : side);
  }
  const read = (unread: Unread | null): Side | null => (unread && sides.get(unread)) ?? null;
  return entries.map(({ path, before, after }) => ({
    path,
    renamedFrom: null,
    before: read(before),
    after: read(after),
  }));
}

async function* eachSide(reader: Reader, entries: readonly Entry[]): AsyncIterable<[Unread, Side]> {
  const usesByObject = new Map<string, Use[]>();
  for (const use of entries.flatMap(usesOf)) {
    const { mode, oid, bytes } = use.unread;
    if (oid === null || bytes || mode === MODE.submodule) {
      yield [use.unread, await readUnstored(reader, use)];
      continue;
    }
    const known = reader.recall?.(oid);
    if (known) {
      yield [use.unread, { mode, oid, ...known, size: known.text.length, unfit: null }];
      continue;
    }
    const uses = usesByObject.get(oid) ?? [];
    uses.push(use);
    usesByObject.set(oid, uses);
  }

  if (!reader.repository) return;
  const objects = eachObject(reader.repository, [...usesByObject.keys()], LARGEST_FILE);
  for await (const [oid, file] of objects) {
    for (const use of usesByObject.get(oid) ?? []) {
      yield [use.unread, await decodeSide(reader, use, file)];
    }
  }
}

const usesOf = ({ path, before, after }: Entry): Use[] =>
  [before, after].filter((unread) => unread !== null).map((unread) => ({ path, unread }));

async function decodeSide(
  { decode, showsMinified }: Reader,
  { path, unread }: Use,
  file: Bytes,
): Promise<Side> {
  const decoded = decode ? await decode(file.bytes, path) : decodeQuickly(file.bytes, path);
  return sideOf({ ...file, path, mode: unread.mode, oid: unread.oid }, decoded, { showsMinified });
}

async function readUnstored(reader: Reader, use: Use): Promise<Side> {
  const { mode, oid, bytes } = use.unread;
  const fullPath = join(reader.root, use.path);
  const unfit = (why: string): Side => ({ mode, oid, hash: "", size: 0, text: null, unfit: why });
  if (bytes) return decodeSide(reader, use, { bytes, size: bytes.length, whole: true });
  if (mode === MODE.folder) return unfit(REASON.nested);
  if (mode === MODE.special) return unfit(REASON.special);
  if (mode === MODE.submodule) {
    const commit = oid ?? (await askGit({ root: fullPath }, "rev-parse", "--verify", "-q", "HEAD"));
    if (!commit) return unfit(REASON.unreadable);
    const text = `Subproject commit ${commit}\n`;
    return { mode, oid, hash: sha256(text), size: text.length, text, unfit: null };
  }
  const file = readDisk(fullPath, LARGEST_FILE);
  return file ? decodeSide(reader, use, file) : unfit(REASON.unreadable);
}
