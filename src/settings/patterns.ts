// Patterns of files as people type them. One that matches nothing would let a secret file through.

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

/** In `.gitignore`, `./a` and `a\b` match nothing, though it is plain what they mean. */
export const asPattern = (typed: string): string =>
  typed
    .trim()
    .replace(/\\(?![#! [\]])/g, "/")
    .replace(/^(!?)\.\//, "$1/");

const FROM_THE_PROJECT = "write the path as it starts at the project's folder";

const SLIPS: [shape: RegExp, fix: string][] = [
  [/\p{Cc}/u, "write / for the backslash, which JSON reads as an escape"],
  [/[\p{Cf}\ufffd␀]/u, "type it again, without the damaged or invisible character"],
  [/^(~|[a-z]:|\$\{?\w+\}?|%\w+%)\//i, FROM_THE_PROJECT],
  [/(^|\/)\.\.?(\/|$)|\/\/|^\/$/, FROM_THE_PROJECT],
  [/\{.*,.*\}|[,;|]/, "give each pattern an entry of its own, or write ? for that sign in a name"],
  [/^["'`]|["'`]$/, "remove the extra quotes"],
  [
    /^\^|\$$|^\.[*+]\/\.\w+$/,
    "write it as in .gitignore, such as *.sql, with no regular expression",
  ],
  [/^#\S/, String.raw`write \\# where a name starts with #`],
  [/(?<!\\)\[[^\]]*$|\/\[[.a-z_]{2,}\]([./]|$)/, String.raw`write \\[ for a bracket in a name`],
];

/** `/config/a.yml` starts at the project's folder, but `/srv/shop/a.yml` may name that folder. */
function isAbsolutePath(pattern: string): boolean {
  if (!pattern.startsWith("/")) return false;
  if (pattern.startsWith(`${homedir()}/`)) return true;
  const names = pattern.split("/").slice(1, -1);
  return names.some((_, last) => existsSync(join("/", ...names.slice(0, last + 1), ".git")));
}

/** How to repair a pattern that cannot match what it seems to mean. Null for a sound one. */
export function patternFix(pattern: string): string | null {
  const isComment = pattern.startsWith("# ");
  if (isComment) return null;
  if (pattern === "!") return "put a pattern after the !";
  const path = pattern.replace(/^!/, "");
  if (isAbsolutePath(path)) return FROM_THE_PROJECT;
  return SLIPS.find(([shape]) => shape.test(path))?.[1] ?? null;
}
