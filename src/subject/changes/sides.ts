// Reads both sides of each entry, from the object store or the working tree, in bounded memory.
import { join } from "node:path";
import { decodeText, withLineFeeds } from "../../text/decode.ts";
import { sha256 } from "../../text/hash.ts";
import { type Bytes, contentHash, MODE, readDisk } from "../disk.ts";
import { askGit } from "../git/command.ts";
import type { Entry } from "../git/entries.ts";
import { firstBytesOfObject, LFS_POINTER, objectSizes, readObjects } from "../git/objects.ts";
import type { Repository } from "../git/repository.ts";
import { looksMinified, REASON } from "../omissions.ts";

export interface Side {
  mode: string;
  oid: string | null;
  hash: string;
  size: number;
  /** With LF line ends. Null where it is no text, or too large to hold. */
  text: string | null;
  /** Why it is not worth sending. */
  unfit: string | null;
}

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
}

/** No larger file is compared or sent. */
export const LARGEST_FILE = 20_000_000;
const BATCH_BYTES = 16_000_000;
const HELD_BYTES = 80_000_000;

type Pointer = NonNullable<Entry["after"]>;

export async function readChanges(reader: Reader, entries: readonly Entry[]): Promise<Change[]> {
  const stored = entries.flatMap(({ path, before, after }) =>
    [before, after].flatMap((side) =>
      side?.oid && side.mode !== MODE.submodule ? [{ path, side }] : [],
    ),
  );
  let held = 0;
  const hold = (side: Side): Side => {
    if (side.unfit === null) held += side.text?.length ?? 0;
    return held > HELD_BYTES ? { ...side, text: null } : side;
  };
  const sides = new Map<Pointer, Side>();
  const wanted = new Map<string, typeof stored>();
  for (const use of stored) {
    const oid = use.side.oid ?? "";
    const known = reader.recall?.(oid);
    if (known) sides.set(use.side, { ...use.side, ...known, size: known.text.length, unfit: null });
    else if (!wanted.get(oid)?.push(use)) wanted.set(oid, [use]);
  }
  for await (const [oid, bytes] of eachObject(reader.repository, [...wanted.keys()])) {
    for (const { path, side } of wanted.get(oid) ?? []) {
      sides.set(side, hold(toSide(path, side, bytes)));
    }
  }
  const read = async (path: string, side: Pointer | null): Promise<Side | null> =>
    side && (sides.get(side) ?? hold(await readUnstored(join(reader.root, path), side)));
  const changes: Change[] = [];
  for (const { path, before, after } of entries) {
    changes.push({
      path,
      renamedFrom: null,
      before: await read(path, before),
      after: await read(path, after),
    });
  }
  return changes;
}

async function* eachObject(
  repository: Repository | null,
  oids: string[],
): AsyncGenerator<[string, Bytes]> {
  if (!repository) return;
  const batches: string[][] = [];
  let room = 0;
  for (const [oid, size] of await objectSizes(repository, oids)) {
    if (size > LARGEST_FILE) {
      yield [oid, { bytes: await firstBytesOfObject(repository, oid), size, whole: false }];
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

async function readUnstored(path: string, side: Pointer): Promise<Side> {
  const without = (unfit: string): Side => ({ ...side, hash: "", size: 0, text: null, unfit });
  if (side.mode === MODE.folder) return without(REASON.nested);
  if (side.mode === MODE.special) return without(REASON.special);
  if (side.mode === MODE.submodule) {
    const commit =
      side.oid ?? (await askGit({ root: path }, "rev-parse", "--verify", "-q", "HEAD"));
    const text = `Subproject commit ${commit}\n`;
    return commit
      ? { ...side, hash: sha256(text), size: text.length, text, unfit: null }
      : without(REASON.unreadable);
  }
  const file = readDisk(path, LARGEST_FILE);
  return file ? toSide(path, side, file) : without(REASON.unreadable);
}

function toSide(path: string, { mode, oid }: Pointer, { bytes, size, whole }: Bytes): Side {
  const hash = whole ? contentHash(bytes) : `${oid ?? "unread"}:${size}`;
  const decoded = decodeText(bytes);
  const text = decoded && withLineFeeds(decoded);
  if (text === null) {
    const encrypted = bytes.toString("latin1", 0, 10) === "\0GITCRYPT\0";
    return { mode, oid, hash, size, text, unfit: encrypted ? REASON.encrypted : REASON.binary };
  }
  if (LFS_POINTER.test(text)) return { mode, oid, hash, size, text: null, unfit: REASON.lfs };
  if (looksMinified(path, text)) {
    return { mode, oid, hash, size, text: null, unfit: REASON.minified };
  }
  return { mode, oid, hash, size, text: whole ? text : null, unfit: null };
}
