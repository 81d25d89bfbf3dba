// Controls but tab and line feed, the marks that reorder text, and halves of a surrogate pair.
const HARMFUL = /(?![\t\n])[\p{Cc}\p{Bidi_Control}\p{Cs}]/gu;
/** Most text has nothing to replace, and this finds that out much sooner. */
const UNUSUAL = /[^\n -~·]/;

function codeLabel(character: string): string {
  const hex = character.charCodeAt(0).toString(16).toUpperCase();
  return `<U+${hex.padStart(4, "0")}>`;
}

/**
 * Shows control and bidi codes as `<U+001B>`, which is harmless and hides nothing from the reader.
 * Every line end becomes `\n`.
 */
export function printable(text: string): string {
  if (!UNUSUAL.test(text)) return text;
  return text.replaceAll(/\r\n|[\u2028\u2029]/g, "\n").replaceAll(HARMFUL, codeLabel);
}

/** For a name or a path, which must not start a line of its own. */
export const printableLine = (text: string): string =>
  printable(text).replaceAll("\n", "<U+000A>").replaceAll("\t", "<U+0009>");
