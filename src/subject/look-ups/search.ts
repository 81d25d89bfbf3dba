// Searches the redacted text of the files that may be read. What it gives depends on that text alone, so a match in
// a secret or in a denied file cannot be told from no match: not by a count, and not by where the search stops.
import { holdsNoLogic } from "../logic.ts";
import { omittedByName } from "../omissions.ts";
import { foldersTo } from "../paths.ts";
import type { ReadableFiles, ReadFile } from "./readable-files.ts";
import type { LookUpScope } from "./scope.ts";

export interface Search {
  text: string;
  includes: (name: string) => boolean;
  /** The one file to search, which may be a file that a wider search leaves out. */
  file: string | null;
  /** Filled by `runSearches`, the most useful file first. */
  found: FileMatches[];
}

export interface FileMatches {
  file: ReadFile;
  /** Each line on which a match starts, from 1. */
  lines: number[];
}

/** A search stops at this many files with a match. */
export const MOST_MATCHING_FILES = 30;
const FILES_AT_ONCE = 50;
/** With more files than this left to read, it is quicker to have git narrow them down again. */
const WORTH_NARROWING = 1000;
const REDACTION_MARKER = /\[REDACTED[^\]\n]*\]/g;
const TEST_FILE = /(^|[/._-])(tests?|specs?|__tests__|fixtures|testdata)[/._-]|[a-z]Tests?\./;

const isOpen = (search: Search): boolean => search.found.length < MOST_MATCHING_FILES;

function matchingLines(redacted: string, wanted: string): number[] {
  // The letters of a marker are not in the file. A match in them would show that git had found the same in the secret.
  const text = redacted.replace(REDACTION_MARKER, "\0");
  if (wanted.includes("\0")) return [];
  const lines: number[] = [];
  let line = 1;
  let lineEnd = text.indexOf("\n");
  for (let at = text.indexOf(wanted); at !== -1; at = text.indexOf(wanted, lineEnd + 1)) {
    while (lineEnd !== -1 && lineEnd < at) {
      line++;
      lineEnd = text.indexOf("\n", lineEnd + 1);
    }
    lines.push(line);
    if (lineEnd === -1) break;
  }
  return lines;
}

/** Code comes before tests, documents and generated files. Within each, what is near the change comes first. */
function inOrderOfUse(names: Iterable<string>, { snapshot, config }: LookUpScope): string[] {
  const changedFolders = new Set(snapshot.files.flatMap(({ path }) => foldersTo(path)));
  const isGenerated = omittedByName(() => null, config);
  function kindOf(name: string): number {
    if (isGenerated(name)) return 3;
    if (holdsNoLogic(name)) return 2;
    return TEST_FILE.test(name) ? 1 : 0;
  }
  const ranked = [...names].sort().map((name) => ({
    name,
    kind: kindOf(name),
    nearness: foldersTo(name).filter((folder) => changedFolders.has(folder)).length,
  }));
  ranked.sort((one, other) => one.kind - other.kind || other.nearness - one.nearness);
  return ranked.map(({ name }) => name);
}

async function searchFiles(
  searches: readonly Search[],
  names: readonly string[],
  files: ReadableFiles,
): Promise<void> {
  const searchesOf = (name: string): Search[] =>
    searches.filter((search) => isOpen(search) && search.includes(name));
  const mayMatch = (name: string, text: string): boolean =>
    searchesOf(name).some((search) => text.includes(search.text));
  const wanted = names.filter((name) => searchesOf(name).length > 0);
  for await (const file of files.read(wanted, mayMatch)) {
    for (const search of searchesOf(file.name)) {
      const lines = matchingLines(file.text, search.text);
      if (lines.length > 0) search.found.push({ file, lines });
    }
  }
}

export async function runSearches(
  searches: readonly Search[],
  files: ReadableFiles,
  scope: LookUpScope,
): Promise<void> {
  for (const search of searches) {
    if (search.file !== null) await searchFiles([search], [search.file], files);
  }
  let open = searches.filter(({ file }) => file === null);
  if (open.length === 0) return;
  const candidates = (): Promise<Set<string>> => files.mayContain(open.map(({ text }) => text));
  let unread = inOrderOfUse(await candidates(), scope);
  while (unread.length > 0) {
    await searchFiles(open, unread.splice(0, FILES_AT_ONCE), files);
    if (open.every(isOpen)) continue;
    open = open.filter(isOpen);
    if (open.length === 0) return;
    if (unread.length > WORTH_NARROWING) {
      const remaining = await candidates();
      unread = unread.filter((name) => remaining.has(name));
    }
  }
}
