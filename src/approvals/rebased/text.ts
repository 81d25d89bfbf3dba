// A version's bytes, in a form that can be merged line by line and hashed again.
// Nothing is decoded, so the file's encoding plays no part.

import { join } from "node:path";
import type { Reader, Side } from "../../subject/changes/sides.ts";
import { readDisk } from "../../subject/disk.ts";
import { tryGit } from "../../subject/git/command.ts";
import { sha256 } from "../../text/hash.ts";

export const LARGEST_CARRIED = 2_000_000;

export interface FileText {
  path: string;
  /** One character for each byte, with LF line ends. */
  text: string;
  /** As in the file's version. */
  hash: string;
}

export const fileText = (path: string, text: string): FileText => ({
  path,
  text,
  hash: sha256(Buffer.from(text, "latin1")),
});

export const textOfBytes = (path: string, bytes: Buffer): FileText =>
  fileText(path, bytes.toString("latin1").replaceAll("\r\n", "\n"));

async function bytesOf(reader: Reader, path: string, { oid }: Side): Promise<Buffer | undefined> {
  if (oid === null) return readDisk(join(reader.root, path), LARGEST_CARRIED)?.bytes;
  return (await tryGit(reader.repository ?? reader, ["cat-file", "blob", oid])).stdout;
}

/** Null where the very bytes of that side cannot be had. */
export async function textOfSide(
  reader: Reader,
  path: string,
  side: Side,
): Promise<FileText | null> {
  if (side.size > LARGEST_CARRIED) return null;
  const encodedAgain = fileText(path, Buffer.from(side.text ?? "").toString("latin1"));
  if (encodedAgain.hash === side.hash) return encodedAgain;
  const bytes = await bytesOf(reader, path, side);
  const readAgain = bytes && textOfBytes(path, bytes);
  return readAgain?.hash === side.hash ? readAgain : null;
}
