// Finds where a reviewer's quote really stands.

import { isAbsolute, posix } from "node:path";
import type { Anchor } from "../../api/subject.ts";
import { type Blobs, unlessMissing } from "../../store/blobs.ts";
import { isLockSummary } from "../bulk/form.ts";
import { findPlace } from "../look-ups/named-place.ts";
import { ReadableFiles } from "../look-ups/readable-files.ts";
import type { LookUpScope } from "../look-ups/scope.ts";
import { pathWithin } from "../paths.ts";
import type { SnapshotFile } from "../snapshot.ts";
import { linesOf } from "./alignment.ts";
import { placeIn } from "./excerpt.ts";
import { type Match, readingsOf, searcher } from "./match.ts";

interface Claim {
  file?: string | null | undefined;
  line?: number | null | undefined;
  quote?: string | null | undefined;
}

/** `file` is null for pasted content. */
interface Document {
  file: string | null;
  text: string;
  /** Where the file has each line of `text`, if not at its own number. Empty for a summary. */
  fileLines?: number[] | undefined;
}

/** The findings of one answer share a scope, so the project is listed once for all of them. */
const openedProjects = new WeakMap<LookUpScope, Promise<ReadableFiles>>();

/**
 * Looks in the file that the reviewer named, then at its removed lines, then in the project, then
 * in the rest.
 */
export async function anchorQuote(scope: LookUpScope, claim: Claim): Promise<Anchor> {
  const { file = null, line = null, quote } = claim;
  if (!quote?.trim()) return { anchored: null, file, line, excerpt: null };
  const readings = readingsOf(quote);
  for await (const documents of placesToLook(scope, file)) {
    const found = nearest(documents, readings, line);
    if (found) return anchorAt(found);
  }
  return { anchored: false, file, line, excerpt: null };
}

async function* placesToLook(scope: LookUpScope, file: string | null): AsyncGenerator<Document[]> {
  const { snapshot, blobs } = scope;
  const named = file === null ? [] : filesCalled(normalize(file, scope), snapshot.files);
  const others = snapshot.files.filter((other) => !named.includes(other));
  const sides = (files: SnapshotFile[], side: "before" | "after"): Document[] =>
    files.flatMap((one) => {
      const fileLines = isLockSummary(one) ? [] : one[side]?.file_lines;
      return stored(blobs, one.path, one[side]?.blob).map((document) => ({
        ...document,
        fileLines,
      }));
    });

  yield sides(named, "after");
  yield sides(named, "before");
  // Where only pasted text is reviewed, the reviewer's name for it is as good as any.
  if (snapshot.files.length === 0) yield stored(blobs, file, snapshot.content?.blob);
  if (file !== null) yield await inProject(scope, file);
  yield [...sides(others, "after"), ...stored(blobs, null, snapshot.content?.blob)];
  yield sides(others, "before");
}

function normalize(file: string, { snapshot, projectPath }: LookUpScope): string {
  const name = file.trim().replace(/:\d+(?:[:-]\d+)?$/, "");
  const roots = isAbsolute(name) ? [snapshot.source?.origin.root, projectPath] : [];
  const relative = roots.map((root) => root && pathWithin(root, name)).find(Boolean);
  return relative ?? posix.normalize(name.replaceAll("\\", "/"));
}

function filesCalled(name: string, files: SnapshotFile[]): SnapshotFile[] {
  const exact = files.filter(({ path, renamed_from }) => path === name || renamed_from === name);
  if (exact.length > 0) return exact;
  return files.filter(({ path }) => path.endsWith(`/${name}`) || name.endsWith(`/${path}`));
}

function stored(blobs: Blobs, file: string | null, blob: string | undefined): Document[] {
  // An answer that was paid for is worth more than its anchors.
  const text = blob === undefined ? null : unlessMissing(() => blobs.get(blob));
  return text === null ? [] : [{ file, text }];
}

async function inProject(scope: LookUpScope, written: string): Promise<Document[]> {
  if (scope.projectPath === null) return [];
  const opening = openedProjects.get(scope) ?? ReadableFiles.open(scope);
  openedProjects.set(scope, opening);
  const files = await opening;
  const place = await findPlace(written, files);
  const file = place.kind === "file" ? await files.readOne(place.name) : null;
  return file ? [{ file: file.name, text: file.text, fileLines: file.fileLines }] : [];
}

function nearest(
  documents: Document[],
  readings: string[][],
  line: number | null,
): (Document & Match) | undefined {
  const searches = documents.map((document) => ({ document, search: searcher(document.text) }));
  const distance = (match: Match): number => (line === null ? 0 : Math.abs(match.line - line));
  for (const reading of readings) {
    const matches = searches.flatMap(({ document, search }) =>
      search(reading).map((at) => ({ ...document, ...at })),
    );
    if (matches.length > 0) {
      return matches.reduce((best, match) => (distance(match) < distance(best) ? match : best));
    }
  }
  return undefined;
}

function anchorAt({ file, text, fileLines, ...match }: Document & Match): Anchor {
  return { anchored: true, file, ...placeIn({ lines: linesOf(text), fileLines }, match) };
}
