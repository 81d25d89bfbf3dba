// An agent's instructions can pull in any file, as in `@docs/rules.md`. It then obeys that one too.

import { join, posix } from "node:path";
import { decodeText } from "../../text/decode.ts";
import { isRegular, readDisk } from "../disk.ts";

const INSTRUCTIONS = ["CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md", "GEMINI.md"];
const IMPORT = /(?<!\S)@([\w./-]*\w)/g;
const LARGEST_FILE = 1_000_000;
const MOST_FILES = 200;

function importsOf(root: string, path: string): string[] {
  const file = readDisk(join(root, path), LARGEST_FILE);
  const text = file && isRegular(file.mode) ? decodeText(file.bytes) : null;
  return [...(text ?? "").matchAll(IMPORT)]
    .map(([, name = ""]) => posix.join(posix.dirname(path), name))
    .filter((name) => !name.startsWith("../"));
}

/** The repository's own instructions, and all that they import. Paths start from `root`. */
export function filesThatAgentsLoad(root: string): Set<string> {
  const paths = new Set(INSTRUCTIONS);
  // A set's iterator also visits what is added on the way.
  for (const path of paths) {
    if (paths.size > MOST_FILES) break;
    for (const imported of importsOf(root, path)) paths.add(imported);
  }
  return paths;
}
