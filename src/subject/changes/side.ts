// One version of a file, as far as it can be shown.

import { type Decoded, UTF_8, withLineFeeds } from "../../text/decode.ts";
import type { Form } from "../bulk/form.ts";
import { type Bytes, contentHash } from "../disk.ts";
import { LFS_POINTER } from "../git/objects.ts";
import { looksMinified } from "../kinds/minified.ts";
import { REASON } from "../omissions.ts";

export interface Side {
  mode: string;
  oid: string | null;
  hash: string;
  size: number;
  /** With LF line ends. Null where it is no text, or too large to hold. */
  text: string | null;
  /** Why it is not worth sending. */
  unfit: string | null;
  /** Absent for plain UTF-8. With `text`, it determines the bytes, CRLF aside. */
  encoding?: string | undefined;
  /** Why the text may be misread. It follows the name and a colon. */
  doubt?: string | undefined;
  /** Set where `text` stands for the file in another form. */
  form?: Form | undefined;
  /** For a notebook: the line of the file that holds each line of `text`. */
  fileLines?: number[] | undefined;
}

const GIT_CRYPT_HEADER = "\0GITCRYPT\0";

export function sideOf(
  file: Bytes & { path: string; mode: string; oid: string | null },
  decoded: Decoded | null,
  { showsMinified = false }: { showsMinified?: boolean | undefined } = {},
): Side {
  const { path, mode, oid, bytes, size, whole } = file;
  const hash = whole ? contentHash(bytes) : `${oid ?? "unread"}:${size}`;
  const textless = (unfit: string | null): Side => ({ mode, oid, hash, size, text: null, unfit });

  const header = bytes.toString("latin1", 0, GIT_CRYPT_HEADER.length);
  if (header === GIT_CRYPT_HEADER) return textless(REASON.encrypted);
  if (decoded === null) return textless(REASON.binary);
  const text = withLineFeeds(decoded.text);
  if (LFS_POINTER.test(text)) return textless(REASON.lfs);
  if (!showsMinified && looksMinified(path, text)) return textless(REASON.minified);
  if (!whole) return textless(null);
  return { ...textless(null), text, encoding: encodingOf(decoded), doubt: decoded.doubt };
}

function encodingOf({ text, encoding }: Decoded): string | undefined {
  // Most programs do not end a line, or a comment, at a lone CR.
  if (text.includes("\r") && !text.includes("\n")) return `${encoding}, with CR line ends`;
  return encoding === UTF_8 ? undefined : encoding;
}
