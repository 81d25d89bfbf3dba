// Tells the code of a program from its strings and comments, which may hold text of any kind.
// Where languages differ, the doubt goes to the string or the comment.

import { extname } from "node:path";

const LANGUAGES =
  "c cc cjs cpp cts cxx dart go gradle groovy h hpp hs java js jsx kt kts lua m mjs mm mts proto py pyi scala sol swift tf ts tsx zig";
/** In these, a heredoc or a plain string may run over several lines. */
const WITH_LONG_STRINGS = "cs erl ex exs fs jl php pl pm r rake rb rs";

// Each runs to the end of its line, or of the text, where it is not closed.
const COMMENT = String.raw`(?://|#|-- ).*|/\*[^]*?(?:\*/|$)|\n=begin[^]*?(?:\n=end|$)`;
const BLOCK = String.raw`"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|\bR"\w*\([^]*?(?:\)\w*"|$)`;
const HEREDOC = String.raw`<<[<~-]?["']?(?<end>[A-Za-z_]\w*)[^]*?(?:\n[ \t]*\k<end>\b|$)`;

/** A script with no extension names its language in its first line. */
const INTERPRETER = /^#!.*\b(node|deno|bun|python|ruby|perl|php)[\d.]*(?:\s|$)/;
const EXTENSION_OF_INTERPRETER: Record<string, string> = {
  node: "js",
  deno: "js",
  bun: "js",
  python: "py",
  ruby: "rb",
  perl: "pl",
  php: "php",
};

function extensionOf(text: string, path: string): string {
  const extension = extname(path).slice(1).toLowerCase();
  if (extension !== "") return extension;
  const interpreter = INTERPRETER.exec(text)?.[1] ?? "";
  return EXTENSION_OF_INTERPRETER[interpreter] ?? "";
}

function stringBetween(quote: string, { long }: { long: boolean }): string {
  const plain = String.raw`[^${quote}\\${long ? "" : String.raw`\n`}]*`;
  return String.raw`${quote}${plain}(?:\\[^]${plain})*${quote}?`;
}

function notCodePattern(extension: string): RegExp | null {
  const long = WITH_LONG_STRINGS.split(" ").includes(extension);
  if (!long && !LANGUAGES.split(" ").includes(extension)) return null;
  const parts = [COMMENT, BLOCK, stringBetween("`", { long: true }), stringBetween('"', { long })];
  // A Rust lifetime starts with a quote that nothing closes.
  if (extension === "rs") parts.push(String.raw`'\\?.'`);
  else parts.push(stringBetween("'", { long }));
  if (long) parts.push(HEREDOC);
  return new RegExp(parts.join("|"), "g");
}

export const isProgramSource = (text: string, path: string): boolean =>
  notCodePattern(extensionOf(text, path)) !== null;

/** Says whether an offset of `text` is in code. Null where `path` is not a program's source. */
export function codeTest(text: string, path: string): ((offset: number) => boolean) | null {
  const notCode = notCodePattern(extensionOf(text, path));
  if (notCode === null) return null;
  const isText = new Uint8Array(text.length);
  for (const match of text.matchAll(notCode)) {
    isText.fill(1, match.index, match.index + match[0].length);
  }
  return (offset) => isText[offset] === 0;
}
