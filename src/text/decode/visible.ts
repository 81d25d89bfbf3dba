// Bytes that are no character are written out, so that two different files never read the same.
// On the way here such a byte is held as a lone surrogate, which no real text contains.
const STRAY_BYTE_OFFSET = 0xdc00;

const ESCAPE_SIGNS = /[⟦⟧␀]/g;
const LONE_SURROGATE = /\p{Surrogate}/gu;
// PowerShell's `>>` appends UTF-16 to any file. With ␀ between its letters, a credential there
// would escape redaction.
const UTF16_RUN = /(?:[\t\n\r -~]\0){4,}/g;

const hex = (code: number): string => code.toString(16).toUpperCase().padStart(2, "0");

export const showByte = (byte: number): string => `⟦0x${hex(byte)}⟧`;

/** `latin1` has one character for each byte. Those above ASCII become stray bytes. */
export const asStrayBytes = (latin1: string): string =>
  latin1.replace(/[\u0080-\u00ff]/g, (byte) =>
    String.fromCharCode(STRAY_BYTE_OFFSET + byte.charCodeAt(0)),
  );

function showSurrogate(surrogate: string): string {
  const code = surrogate.charCodeAt(0);
  const byte = code - STRAY_BYTE_OFFSET;
  return byte >= 0x80 && byte <= 0xff ? showByte(byte) : `⟦U+${hex(code)}⟧`;
}

export function makeVisible(text: string): string {
  return text
    .replace(ESCAPE_SIGNS, (sign) => `⟦U+${hex(sign.charCodeAt(0))}⟧`)
    .replace(LONE_SURROGATE, showSurrogate)
    .replace(UTF16_RUN, (run) => `⟦UTF-16⟧${run.replaceAll("\0", "")}⟦end⟧`)
    .replaceAll("\0", "␀");
}
