// A change can delete a secret file and put its lines elsewhere, as `git mv .env a.ini` does.
// A file that is only that secret stays unsent. Code that took the lines in is sent without them.

import { showPath } from "../paths.ts";
import { isProgramSource } from "../secrets/program-code.ts";
import type { Change, Side } from "./sides.ts";

/** A secret file that the change deletes. */
export interface LostSecret {
  path: string;
  side: Side;
}

const HAS_WORD = /[\p{L}\d]/u;
const COMMENT = /^(#|\/\/|;)/;
const SECTION = /^\[[^\]]+\]$/;
/** `NAME=`, `export NAME=` or `"name": `. The padding that ends a line of a key is no such sign. */
const NAME_OF_VALUE = /^(export\s+)?["']?[\w.-]+["']?\s*(=(?=[^=])|:)\s*/;
const PLAIN_VALUE = /^("[^"`]*"|'[^']*'|[^\s(`;|]*),?(\s+#.*)?$/;
const LINE_OF_KEY = /^[\w+/]{20,}=*$/;
/** What `.envrc` files share with ordinary scripts. Any other line may be or hold a credential. */
const SHELL_BOILERPLATE = [
  /^(#!|# shellcheck )/,
  /^set [-+]\w+( pipefail)?$/,
  /^(then|else|fi|do|done|esac)$/,
  /^(source\w*|dotenv\w*|\.|use|layout|PATH_add)( \S+)?$/,
];

const linesOf = (side: Side | null): string[] =>
  side?.text?.split("\n").map((line) => line.trim()) ?? [];

const mayHoldValue = (line: string): boolean =>
  HAS_WORD.test(line) && !SHELL_BOILERPLATE.some((pattern) => pattern.test(line));

/** The secret's lines that the change adds, where they are at least half of that secret. */
function linesBrought({ before, after }: Change, secret: Side): Set<string> {
  const secretLines = new Set(linesOf(secret).filter(mayHoldValue));
  const earlier = new Set(linesOf(before));
  const added = linesOf(after).filter((line) => secretLines.has(line) && !earlier.has(line));
  const brought = new Set(added);
  return brought.size >= secretLines.size / 2 ? brought : new Set();
}

const isCopyOf = ({ after }: Change, secret: Side): boolean =>
  secret.size > 0 && after?.hash === secret.hash;

/** Whether a change brings in a secret file whole, or at least half of its values. */
export const carries = (change: Change, secret: Side): boolean =>
  isCopyOf(change, secret) || linesBrought(change, secret).size > 0;

/** A setting with a plain value, a comment or a line of a key: nothing that runs. */
function isInert(line: string): boolean {
  if (!HAS_WORD.test(line) || COMMENT.test(line) || SECTION.test(line)) return true;
  if (LINE_OF_KEY.test(line) || /^[\w.-]+=$/.test(line)) return true;
  if (line.includes("$(") || !NAME_OF_VALUE.test(line)) return false;
  return PLAIN_VALUE.test(line.replace(NAME_OF_VALUE, ""));
}

/** A file that was there before has a change of its own, and in a program an assignment is logic. */
const mayHoldOwnLogic = ({ path, before, after }: Change): boolean =>
  before !== null || isProgramSource(after?.text ?? "", path);

/** Whether the file is a secret file under a new name, perhaps with other values, and no more. */
export function isRenamedSecret(change: Change, secrets: readonly LostSecret[]): boolean {
  return secrets.some(({ side }) => {
    if (isCopyOf(change, side)) return true;
    if (!carries(change, side) || mayHoldOwnLogic(change)) return false;
    const secretLines = new Set(linesOf(side));
    return linesOf(change.after).every((line) => secretLines.has(line) || isInert(line));
  });
}

/** Replaces each value that came from a secret file by a marker that says where it stood. */
export function withoutMovedSecrets(
  change: Change,
  secrets: readonly LostSecret[],
): { change: Change; warnings: string[] } {
  const markers = new Map<string, string>();
  const warnings: string[] = [];
  for (const { path, side } of secrets) {
    const brought = linesBrought(change, side);
    if (brought.size === 0) continue;
    for (const [at, line] of linesOf(side).entries()) {
      if (brought.has(line)) markers.set(line, `[REDACTED:${showPath(path)}:${at + 1}]`);
    }
    warnings.push(
      `${showPath(change.path)} has lines from the deleted secret file ${showPath(path)}. Their values were replaced by a marker.`,
    );
  }
  if (markers.size === 0 || !change.after?.text) return { change, warnings };

  const lines = change.after.text.split("\n").map((line) => masked(line, markers));
  return { change: { ...change, after: { ...change.after, text: lines.join("\n") } }, warnings };
}

function masked(line: string, markers: ReadonlyMap<string, string>): string {
  const trimmed = line.trim();
  const marker = markers.get(trimmed);
  if (marker === undefined) return line;
  // In a line such as `host:5432:db:user:password`, the first word is no name.
  const hasName = /=|:\s/.test(trimmed);
  const name = hasName ? (NAME_OF_VALUE.exec(trimmed)?.[0] ?? "") : "";
  return line.replace(trimmed, () => name + marker);
}
