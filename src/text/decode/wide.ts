// UTF-16 and UTF-32, as Windows tools save them.

import { hasManyControls } from "./binary.ts";
import { makeVisible, showByte } from "./visible.ts";

type ByteOrder = "LE" | "BE";
interface Wide {
  text: string;
  encoding: string;
}

const SAMPLE_BYTES = 8000;
const LAST_CODE_POINT = 0x10ffff;

/** Null for bytes that are in neither. A file that is known to be source may hold any control codes. */
export function decodeWide(bytes: Buffer, { isSource }: { isSource: boolean }): Wide | null {
  const start = bytes.toString("hex", 0, 4);
  if (start === "fffe0000") return decodeUtf32(bytes, "LE");
  if (start === "0000feff") return decodeUtf32(bytes, "BE");

  const markedOrder = orderOfMark(start);
  const order = markedOrder ?? orderOfZeros(bytes);
  if (order === null) return null;
  const text = utf16Units(bytes.subarray(markedOrder ? 2 : 0), order);
  const isSure = isSource && markedOrder !== null;
  if (!isSure && hasManyControls(text)) return null;

  const oddByte = bytes.length % 2 === 1 ? `⟦last byte⟧${showByte(bytes.at(-1) ?? 0)}` : "";
  const encoding = `UTF-16${order}${markedOrder ? "" : " without a byte-order mark"}`;
  return { text: makeVisible(text) + oddByte, encoding };
}

function orderOfMark(start: string): ByteOrder | null {
  if (start.startsWith("fffe")) return "LE";
  return start.startsWith("feff") ? "BE" : null;
}

/** The ASCII in UTF-16 text, of which code has plenty, puts its zero bytes all on one side. */
function orderOfZeros(bytes: Buffer): ByteOrder | null {
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  if (bytes.length % 2 === 1 || !sample.includes(0)) return null;
  const zerosAt = (side: number): number =>
    sample.filter((byte, at) => byte === 0 && at % 2 === side).length;
  const even = zerosAt(0);
  const odd = zerosAt(1);
  const most = Math.max(even, odd);
  if (most < 2 || most < sample.length / 8 || Math.min(even, odd) > most / 8) return null;

  // In plain ASCII with a few zero bytes, the zeros may fall on one side by chance.
  const isPlainAscii = sample.every((byte) => byte < 0x80);
  if (isPlainAscii && most < sample.length / 3) return null;
  return odd > even ? "LE" : "BE";
}

/** Unlike `TextDecoder`, this keeps a lone surrogate. */
function utf16Units(bytes: Buffer, order: ByteOrder): string {
  const units = Buffer.from(bytes.subarray(0, bytes.length - (bytes.length % 2)));
  if (order === "BE") units.swap16();
  return units.toString("utf16le");
}

function decodeUtf32(bytes: Buffer, order: ByteOrder): Wide | null {
  if (bytes.length % 4 !== 0) return null;
  let text = "";
  for (let at = 4; at < bytes.length; at += 4) {
    const code = order === "LE" ? bytes.readUInt32LE(at) : bytes.readUInt32BE(at);
    const isSurrogate = code >= 0xd800 && code <= 0xdfff;
    if (code > LAST_CODE_POINT || isSurrogate) return null;
    text += String.fromCodePoint(code);
  }
  return { text: makeVisible(text), encoding: `UTF-32${order}` };
}
