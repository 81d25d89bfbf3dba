import { isUtf8 } from "node:buffer";

// Bytes 0x80 to 0x9f. Some releases of Node decode "windows-1252" as Latin-1, which has control codes there.
const WINDOWS_1252 = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";
const SAMPLE = 8000;

/** A file's text as people save it: UTF-8, UTF-16 or Windows-1252, without its byte-order mark. Null for a binary. */
export function decodeText(bytes: Uint8Array): string | null {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return decodeUtf16(bytes, "le");
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return decodeUtf16(bytes, "be");
  if (bytes.includes(0)) return decodeUnmarkedUtf16(bytes) ?? decodeWithStrayZeros(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return decodeDamagedOrLegacy(bytes);
  }
}

/** With LF line ends. A lone CR ends a line only in a text that has no LF, so line numbers stay those of git. */
export const withLineFeeds = (text: string): string =>
  text.includes("\n") ? text.replaceAll("\r\n", "\n") : text.replaceAll("\r", "\n");

function decodeUtf16(bytes: Uint8Array, order: "le" | "be"): string | null {
  const text = new TextDecoder(`utf-16${order}`).decode(bytes);
  return text.includes("\0") ? null : text;
}

/** The ASCII in UTF-16 text, of which code has plenty, puts its zero bytes all on one side. */
function decodeUnmarkedUtf16(bytes: Uint8Array): string | null {
  if (bytes.length % 2 === 1) return null;
  const sample = bytes.subarray(0, SAMPLE);
  const zerosAt = (side: number): number =>
    sample.filter((byte, at) => byte === 0 && at % 2 === side).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  const most = Math.max(even, odd);
  if (most < sample.length / 8 || Math.min(even, odd) > most / 8) return null;
  const text = decodeUtf16(bytes, odd > even ? "le" : "be");
  return text === null || looksBinary(text) ? null : text;
}

/** A zero byte in a string must not take a whole source file out of review. */
function decodeWithStrayZeros(bytes: Uint8Array): string | null {
  let allowed = bytes.length / 100;
  for (let at = bytes.indexOf(0); at !== -1; at = bytes.indexOf(0, at + 1)) {
    if (--allowed < 0) return null;
  }
  return isUtf8(bytes) ? new TextDecoder().decode(bytes).replaceAll("\0", "␀") : null;
}

function decodeDamagedOrLegacy(bytes: Uint8Array): string | null {
  const lenient = new TextDecoder().decode(bytes);
  if (looksBinary(lenient)) return null;
  // One stray byte in a UTF-8 file must not garble all its other letters.
  const sample = lenient.replace(/[ -~\s]+/g, "").slice(0, SAMPLE);
  if (sample.replaceAll("\ufffd", "").length > sample.length / 2) return lenient;
  return Buffer.from(bytes)
    .toString("latin1")
    .replace(/[\u0080-\u009f]/g, (code) => WINDOWS_1252.charAt(code.charCodeAt(0) - 0x80));
}

function looksBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE);
  return (sample.match(/(?!\s)\p{Cc}/gu)?.length ?? 0) > sample.length / 20;
}
