const KINDS: [reason: string, pattern: RegExp][] = [
  ["documentation", /\.(md|markdown|rst|adoc|asciidoc|pdf)$/i],
  [
    "documentation",
    /(^|\/)(readme|licen[cs]e|copying|notice|authors|changelog|changes|notes|todo)\.txt$/i,
  ],
  // In small letters, such a name may be a program's.
  [
    "documentation",
    /(^|\/)(README|LICEN[CS]E|COPYING|NOTICE|AUTHORS|CHANGELOG|ChangeLog|CHANGES|NOTES|TODO)$/,
  ],
  // Elsewhere a .txt file may be requirements.txt or CMakeLists.txt.
  ["documentation", /(^|\/)docs?\/(.*\/)?(?!requirements|cmakelists)[^/]*\.txt$/i],
  ["style sheet", /\.(css|scss|sass|less|styl)$/i],
  ["image or font", /\.(svg|png|jpe?g|gif|webp|avif|ico|bmp|woff2?|ttf|otf)$/i],
];

/** Why a file needs no review, or null. The rules of a review are Markdown, but changing them changes what passes. */
export function holdsNoLogic(path: string): string | null {
  if (/(^|\/)clonst\.md$/i.test(path)) return null;
  return KINDS.find(([, pattern]) => pattern.test(path))?.[0] ?? null;
}
