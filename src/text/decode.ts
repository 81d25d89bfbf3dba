// From bytes to text. Nothing is lost: other bytes give another text or another `encoding`.

import { isUtf8 } from "node:buffer";
import { isBinary, isNamedOrMarkedAsSource } from "./decode/binary.ts";
import { asStrayBytes, makeVisible } from "./decode/visible.ts";
import { decodeWestern, WINDOWS_1252 } from "./decode/western.ts";
import { decodeWide } from "./decode/wide.ts";

export const UTF_8 = "UTF-8";

export interface Decoded {
  /** Without its byte-order mark. */
  text: string;
  encoding: string;
  /** Why the text may not be what its author sees. It follows the name and a colon. */
  doubt?: string;
}

const BYTE_ORDER_MARK = "\ufeff";
const WITH_ZEROS = "UTF-8 with NUL bytes, shown as ␀";
const WITH_STRAYS = "UTF-8 with stray bytes, shown like ⟦0xE9⟧";
const STRAY_BYTES = "some bytes are not UTF-8. They are shown like ⟦0xE9⟧.";
const ISO_2022 = "the text seems to be in ISO-2022, whose letters are shown undecoded.";
const ISO_2022_SHIFT = /\p{Cc}\$(B|@|\)[AC])/u;

// On bytes read as Latin-1: what may be one character of UTF-8, or else a single byte.
const UTF8_CHARACTER =
  /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;

const asBuffer = (bytes: Uint8Array): Buffer =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/** The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252. Null for a binary. */
export const decodeText = (bytes: Uint8Array): string | null => decodeQuickly(bytes)?.text ?? null;

/** Takes every legacy encoding for Windows-1252. What a reviewer reads needs `decodeFile`. */
export function decodeQuickly(data: Uint8Array, path = ""): Decoded | null {
  const bytes = asBuffer(data);
  const isValid = isUtf8(bytes);
  if (isValid && !bytes.includes(0)) return decodeCleanUtf8(bytes);

  const wide = decodeWide(bytes, { isSource: isNamedOrMarkedAsSource(bytes, path) });
  if (wide) return wide;
  if (isBinary(bytes, path)) return null;
  if (isValid) return withoutMark(makeVisible(bytes.toString()), WITH_ZEROS);
  return decodeDamagedUtf8(bytes) ?? western(bytes);
}

/** Also reads Shift_JIS, GBK, Cyrillic and other legacy encodings. Null for a binary. */
export async function decodeFile(bytes: Uint8Array, path = ""): Promise<Decoded | null> {
  const quick = decodeQuickly(bytes, path);
  if (quick?.encoding !== WINDOWS_1252) return quick;
  const { decodeLegacy } = await import("./decode/legacy.ts");
  const { text, encoding, isSure } = decodeLegacy(asBuffer(bytes));
  if (isSure) return { text, encoding };
  return {
    text,
    encoding,
    doubt: `the text is not UTF-8. It was read as ${encoding}, which is a guess.`,
  };
}

/** With LF line ends. A lone CR ends a line only where there is no LF, to keep git's line numbers. */
export const withLineFeeds = (text: string): string =>
  text.includes("\n") ? text.replaceAll("\r\n", "\n") : text.replaceAll("\r", "\n");

function withoutMark(text: string, encoding: string): Decoded {
  if (!text.startsWith(BYTE_ORDER_MARK)) return { text, encoding };
  return { text: text.slice(1), encoding: `${encoding}, with a byte-order mark` };
}

function decodeCleanUtf8(bytes: Buffer): Decoded {
  const decoded = withoutMark(bytes.toString(), UTF_8);
  const isShifted = bytes.includes("\x1b$") && ISO_2022_SHIFT.test(decoded.text);
  return isShifted ? { ...decoded, doubt: ISO_2022 } : decoded;
}

/** A few stray bytes must not garble the other letters. Null where most are stray. */
function decodeDamagedUtf8(bytes: Buffer): Decoded | null {
  let valid = 0;
  let stray = 0;
  const text = bytes.toString("latin1").replace(UTF8_CHARACTER, (latin1) => {
    const character = latin1.length > 1 ? Buffer.from(latin1, "latin1") : null;
    if (character && isUtf8(character)) {
      valid++;
      return character.toString();
    }
    stray++;
    return asStrayBytes(latin1);
  });
  if (stray > valid && !text.startsWith(BYTE_ORDER_MARK)) return null;
  return { ...withoutMark(makeVisible(text), WITH_STRAYS), doubt: STRAY_BYTES };
}

const western = (bytes: Buffer): Decoded => ({
  text: makeVisible(decodeWestern(bytes)),
  encoding: WINDOWS_1252,
});
