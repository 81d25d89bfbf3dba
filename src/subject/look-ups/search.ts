// Searches the redacted text of the files that may be read. What it gives depends on that text
// alone, so a match in a secret or in a denied file cannot be told from no match: not by a count,
// and not by where the search stops.

import { firstOf } from "./named-place.ts";
import type { ReadableFiles, ReadFile } from "./readable-files.ts";
import type { LookUpScope } from "./scope.ts";
import { inSearchOrder } from "./search-order.ts";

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
const FILES_AT_ONCE = 100;
/** Git searches a file about this many times faster than Clonst reads it. */
const GIT_SPEED = 10;
/** What Clonst writes in place of a secret, or of a byte that is no character. */
const MARKER = /\[REDACTED[^\]\n]*\]|⟦[^⟧\n]{1,10}⟧/g;

const isOpen = (search: Search): boolean => search.found.length < MOST_MATCHING_FILES;

function matchingLines(redacted: string, wanted: string): number[] {
  // The letters of a marker are not in the file. A match in them would show that git had found the
  // same in the secret.
  const text = redacted.replace(MARKER, "\0");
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
  const wide = searches.filter(({ file }) => file === null);
  if (wide.length > 0) await searchProject(wide, files, scope);
}

/**
 * For a common word git would name nearly every file, so git is asked only about the searches that
 * are still open.
 */
async function searchProject(
  searches: readonly Search[],
  files: ReadableFiles,
  scope: LookUpScope,
): Promise<void> {
  const all = files.searchedNames();
  const first = new Set(firstOf(inSearchOrder(all, scope), FILES_AT_ONCE));
  await searchFiles(searches, [...first], files);
  const openTexts = (): string[] => searches.filter(isOpen).map(({ text }) => text);
  let askedFor = openTexts();
  if (askedFor.length === 0 || first.size === all.length) return;

  const candidates = await files.mayContain(askedFor);
  let unread = [...inSearchOrder(candidates, scope)].filter((name) => !first.has(name));
  while (unread.length > 0) {
    await searchFiles(searches, unread.splice(0, FILES_AT_ONCE), files);
    const open = openTexts();
    if (open.length === 0) return;
    if (open.length < askedFor.length && unread.length > all.length / GIT_SPEED) {
      askedFor = open;
      const remaining = await files.mayContain(open);
      unread = unread.filter((name) => remaining.has(name));
    }
  }
}
