// Git narrows a search down to a few files. It sees secrets and raw bytes, so it never decides what
// is a match.

import { fieldsOf, tryGit } from "../git/command.ts";
import type { Repository } from "../git/repository.ts";

const GREP = [
  "grep",
  "--files-with-matches",
  "-z",
  "--perl-regexp",
  "--no-color",
  "--no-textconv",
  "--no-recurse-submodules",
];
const SHORTEST_USEFUL_RUN = 3;
const LONGEST_RUN = 60;
const ANY_BYTE_OUTSIDE_ASCII = String.raw`[^\x01-\x7f]`;

/**
 * A pattern that finds `text` in any encoding. All encodings share ASCII, but UTF-16 puts zero
 * bytes between its letters.
 */
function patternFor(text: string): string {
  const runs = text.match(/[ -~]+/g) ?? [""];
  const longest = runs.reduce((best, run) => (run.length > best.length ? run : best));
  if (longest.length < SHORTEST_USEFUL_RUN && /\P{ASCII}/u.test(text)) {
    return ANY_BYTE_OUTSIDE_ASCII;
  }
  const bytes = [...Buffer.from(longest.slice(0, LONGEST_RUN))];
  return bytes.map((byte) => `\\x${byte.toString(16)}`).join(String.raw`\x00*+`);
}

/**
 * The tracked files under `pathspec` that may hold one of `texts`. `version` is a commit,
 * "--cached", or null for the working tree. Null where git cannot tell, such as a git that was
 * built without Perl patterns.
 */
export async function grepFiles(
  repository: Repository,
  texts: readonly string[],
  version: string | null,
  pathspec: string,
): Promise<string[] | null> {
  const pattern = texts.map(patternFor).join("|");
  const command = [...GREP, "-e", pattern, ...(version ? [version] : []), "--", pathspec];
  const { stdout, stderr } = await tryGit(repository, command);
  if (stderr !== "") return null;
  const prefix = `${version}:`;
  return fieldsOf(stdout).map((name) =>
    version && name.startsWith(prefix) ? name.slice(prefix.length) : name,
  );
}
