// The subject that a command line names.

import { dirname, resolve } from "node:path";
import { ClonstError, invalidInput, messageOf } from "../../api/error.ts";
import { advice } from "../../api/hints.ts";
import { ARGUMENT_LIMITS } from "../../api/limits.ts";
import type { Target } from "../../api/subject.ts";
import { expandTilde } from "../../store/home.ts";
import { pathWithin, realPathOrNull, withRealParent } from "../../subject/paths.ts";
import { decodeFile } from "../../text/decode.ts";
import { notify } from "../output.ts";
import { scopeOf, type ScopeOptions } from "../scope.ts";

export interface NamedSubject {
  target?: Target;
  content?: string;
}

async function readStdin(): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > ARGUMENT_LIMITS.content) break;
    }
  } catch (error) {
    throw invalidInput(
      `Stdin could not be read: ${messageOf(error)}`,
      advice("Pipe text in, or name the files."),
    );
  }
  if (size <= ARGUMENT_LIMITS.content) return Buffer.concat(chunks);
  throw new ClonstError("too_large", `Stdin holds more than ${ARGUMENT_LIMITS.content} bytes.`, {
    hint: advice("Split the work, and review each part on its own."),
  });
}

async function pipedText(): Promise<string> {
  if (process.stdin.isTTY) {
    notify(
      `Type or paste the text, then press ${process.platform === "win32" ? "Ctrl-Z and Enter" : "Ctrl-D"}.`,
    );
  }
  const decoded = await decodeFile(await readStdin());
  if (decoded === null) {
    throw invalidInput("Stdin is not text.", advice("Pipe in UTF-8, UTF-16 or Windows-1252 text."));
  }
  const { text, doubt } = decoded;
  if (doubt) notify(`Stdin: ${doubt}`);
  // An empty `content` would instead drop the text from a continued review.
  if (text.trim()) return text;
  throw new ClonstError("nothing_to_review", "Stdin is empty.", {
    hint: advice("Pipe the text in, or name the files."),
  });
}

function commonFolder(paths: readonly string[]): string {
  let folder = dirname(paths[0] ?? ".");
  while (folder !== dirname(folder) && paths.some((path) => pathWithin(folder, path) === null)) {
    folder = dirname(folder);
  }
  return folder;
}

/** Only a path that was typed as lying elsewhere counts. A link that leads out of the project does not. */
function liesOutside(project: string, path: string): boolean {
  const spellings = [path, withRealParent(path), realPathOrNull(path) ?? path];
  return spellings.every((spelling) => pathWithin(project, spelling) === null);
}

function targetFor(paths: string[], options: ScopeOptions, project: string): Target | null {
  const change = scopeOf(options);
  if (paths.length === 0) return change;
  if (change) return { ...change, paths };
  if (!paths.some((path) => liesOutside(project, path))) return { scope: "files", paths };
  return { scope: "files", paths, root: commonFolder(paths) };
}

/** `project` is the worktree, else the current folder. */
export async function namedSubject(
  args: readonly string[],
  options: ScopeOptions,
  project: string,
): Promise<NamedSubject> {
  if (args.includes("")) {
    throw invalidInput("A path is empty.", advice("Check the variables in the command."));
  }
  // Absolute, since a later round may be run from another folder than the first.
  const paths = args.filter((arg) => arg !== "-").map((arg) => resolve(expandTilde(arg)));
  const named: NamedSubject = {};
  if (args.includes("-")) named.content = await pipedText();
  const target = targetFor(paths, options, project);
  if (target) named.target = target;
  return named;
}
