// What a review in parts would take, worked out from sizes alone, before anything is stored.

import { ClonstError } from "../../api/error.ts";
import { capacityOf, pack, type Placed } from "./pack.ts";
import { type Sized, totalBytes } from "./related.ts";

export const MOST_PARTS = 40;
/** Each part repeats the brief, and the system prompt that the reviewer's own program adds. */
const BYTES_OF_BRIEF = 7000;
const BYTES_OF_SYSTEM_PROMPT = 13_000;
const BYTES_PER_TOKEN = 4;

/** `promptBytes` is what Clonst writes, for so many conversations together. */
export function estimateTokens(promptBytes: number, conversations: number): string {
  const bytes = promptBytes + conversations * BYTES_OF_SYSTEM_PROMPT;
  const tokens = Number((bytes / BYTES_PER_TOKEN).toPrecision(2));
  return `about ${tokens.toLocaleString("en")} input tokens`;
}

function asPieces({ path, bytes }: Sized, limit: number): Placed[] {
  const count = bytes > limit ? Math.ceil(bytes / capacityOf(limit)) : 1;
  const sizeOf = (index: number): number =>
    count === 1 ? bytes : Math.min(capacityOf(limit), bytes - index * capacityOf(limit));
  return Array.from({ length: count }, (_, index) => ({
    path,
    bytes: sizeOf(index),
    earlierPart: null,
  }));
}

export function countParts(files: readonly Sized[], limit: number): number {
  const fewest = Math.ceil(totalBytes(files) / Math.max(1, capacityOf(limit)));
  const isFarTooMany = fewest > 2 * MOST_PARTS || capacityOf(limit) === 0;
  if (isFarTooMany) return fewest;
  const pieces = files.flatMap((file) => asPieces(file, limit));
  return pack(pieces, limit).length;
}

/** Such as "3 parts and about 270,000 input tokens". */
export function describeCost(files: readonly Sized[], parts: number): string {
  const listOfFiles = files.reduce((sum, { path }) => sum + path.length + 20, 0);
  const bytes = totalBytes(files) + parts * (BYTES_OF_BRIEF + listOfFiles);
  return `${parts} parts and ${estimateTokens(bytes, parts)}`;
}

export function tooManyParts(bytes: number, parts: number, limit: number, more = ""): ClonstError {
  const message =
    `The subject is ${bytes} bytes. At max_subject_bytes (${limit}) it would take ${parts} parts, ` +
    `and the limit is ${MOST_PARTS} parts. ${more}`;
  return new ClonstError("too_large", message.trim(), { hint: { kind: "leave_out_files" } });
}
