// Tells the code of a program from its strings and comments, which may hold text of any kind.
// Where languages differ, the doubt goes to the string or the comment.

import { basename, extname } from "node:path";

const LANGUAGES =
  "bazel bzl c cc cjs coffee cpp cts cu cuh cxx dart go gradle groovy h hh hpp hs java js jsx kt kts lua m mjs mm mts nim proto py pyi scala sol swift tf ts tsx vb zig";
/** In these, a heredoc or a plain string may run over several lines. */
const WITH_LONG_STRINGS = "cs erl ex exs fs gemspec jl php pl pm podspec r rake rb rs ru";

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

/** Build files that are programs, and go by their name. */
const EXTENSION_OF_NAME: [RegExp, string][] = [
  [/^(Rake|Gem|Vagrant|Pod|Fast|Guard|Cap|Danger)file$/, "rb"],
  [/^Jenkinsfile$/, "groovy"],
  [/^(BUILD|WORKSPACE|SConstruct|SConscript|Tiltfile)$/, "py"],
];

function extensionOf(text: string, path: string): string {
  const extension = extname(path).slice(1).toLowerCase();
  if (extension !== "") return extension;
  const byName = EXTENSION_OF_NAME.find(([name]) => name.test(basename(path)));
  if (byName) return byName[1];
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
