// Controls but tab and line feed, the marks that reorder text, and halves of a surrogate pair.
const HARMFUL = /(?![\t\n])[\p{Cc}\p{Bidi_Control}\p{Cs}]/gu;
/** Most text has nothing to replace, and this finds that out much sooner. */
const UNUSUAL = /[^\n -~·]/;

/** Shows control and bidi codes as `<U+001B>`: harmless, and not hidden from the reader. Every line end becomes `\n`. */
export function printable(text: string): string {
  if (!UNUSUAL.test(text)) return text;
  return text
    .replaceAll(/\r\n|[\u2028\u2029]/g, "\n")
    .replaceAll(
      HARMFUL,
      (code) => `<U+${code.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`,
    );
}

/** For a name or a path, which must not start a line of its own. */
export const printableLine = (text: string): string =>
  printable(text).replaceAll("\n", "<U+000A>").replaceAll("\t", "<U+0009>");
