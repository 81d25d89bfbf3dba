// From a change as it was read to a file of a snapshot.

import { join } from "node:path";
import type { Blobs } from "../store/blobs.ts";
import type { Change, Side } from "./changes/sides.ts";
import { diskMode } from "./disk.ts";
import { showPath } from "./paths.ts";
import type { TextOrigin } from "./secrets/redact.ts";
import { textOf } from "./size.ts";
import type { SnapshotFile, Version } from "./snapshot.ts";
import type { Texts } from "./texts.ts";

interface Stores {
  texts: Texts;
  blobs: Blobs;
}

export async function storeFile(
  { path, renamedFrom, before, after }: Change,
  root: string,
  stores: Stores,
): Promise<SnapshotFile> {
  const earlierPlace = `${showPath(renamedFrom ?? path)} before the change`;
  return {
    path,
    renamed_from: renamedFrom,
    after: after && (await storeSide(after, { path, place: showPath(path) }, stores)),
    before: before && (await storeSide(before, { path, place: earlierPlace }, stores)),
    disk_mode: diskMode(join(root, path)),
  };
}

async function storeSide(side: Side, origin: TextOrigin, stores: Stores): Promise<Version> {
  const { mode, oid, hash, encoding, form, fileLines } = side;
  const text = textOf(side);
  // A stand-in such as "[minified]" must not be recalled as the text of these bytes elsewhere.
  if (side.unfit) return { mode, oid: null, hash, blob: stores.blobs.put(text), unfit: true };
  const { blob } = await stores.texts.store({ hash, text, encoding, form }, origin);
  return { mode, oid, hash, blob, encoding, form, file_lines: fileLines };
}
