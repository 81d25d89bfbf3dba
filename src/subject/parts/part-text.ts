// What the reviewer of one part reads, and how to tell that a part has changed.

import type { PartSummary } from "../../api/subject.ts";
import type { Blobs } from "../../store/blobs.ts";
import { sha256 } from "../../text/hash.ts";
import { showPath } from "../paths.ts";
import { CONTENT, DIFF, type Section } from "../render/sections.ts";
import { renderDifference, renderWhole } from "../render/snapshot-text.ts";
import type { Part, Snapshot, SnapshotFile } from "../snapshot.ts";
import { withoutLineNumbers } from "./cut.ts";

const MOST_LISTED_FILES = 2000;

const partIn = (snapshot: Snapshot, id: number): Part | undefined =>
  snapshot.parts?.find((part) => part.id === id);

const pathsOf = ({ files, pieces }: Part): string[] => [
  ...new Set([...files, ...pieces.map(({ path }) => path)]),
];

/** The snapshot as if the part's whole files were all of it. */
function narrowed(snapshot: Snapshot, part: Part): Snapshot {
  const paths = new Set(part.files);
  const files = snapshot.files.filter(({ path }) => paths.has(path));
  return { ...snapshot, files, content: paths.has(CONTENT) ? snapshot.content : null };
}

const versionOf = ({ renamed_from, before, after }: SnapshotFile): string =>
  JSON.stringify([renamed_from, before?.mode, before?.hash, after?.mode, after?.hash]);

function versionsIn({ files, content }: Snapshot): Map<string, string> {
  const versions = new Map(files.map((file) => [file.path, versionOf(file)]));
  if (content) versions.set(CONTENT, content.hash);
  return versions;
}

const oldNamesIn = ({ files }: Snapshot): string[] =>
  files.flatMap(({ renamed_from }) => renamed_from ?? []);

/** Whoever read a file under its old name must learn that it is gone. */
function versionsWithOldNames(snapshot: Snapshot): Map<string, string> {
  const gone = oldNamesIn(snapshot).map((name): [string, string] => [name, "renamed"]);
  return new Map([...gone, ...versionsIn(snapshot)]);
}

/** The files that a part holds uncut, under their new names and their old ones. */
export function namesOfWholeFiles(snapshot: Snapshot, id: number): Set<string> {
  const part = partIn(snapshot, id);
  return new Set(part ? [...part.files, ...oldNamesIn(narrowed(snapshot, part))] : []);
}

/** The files that differ between two snapshots, those that joined or left included. */
export function filesChangedBetween(earlier: Snapshot, later: Snapshot): string[] {
  const before = versionsWithOldNames(earlier);
  const after = versionsWithOldNames(later);
  const paths = new Set([...before.keys(), ...after.keys()]);
  return [...paths].filter((path) => before.get(path) !== after.get(path));
}

function hashOfPieces({ pieces }: Part, blobs: Blobs): string {
  const shown = pieces.map(({ path, notes, blob }) => {
    const notesOnFile = notes.slice(0, -1);
    const text = blobs.get(blob);
    const isEdit = notes.some((note) => note.startsWith(DIFF));
    // In a whole file, such as a patch, a line that looks like a hunk's heading is the file's own.
    return [path, notesOnFile, isEdit ? withoutLineNumbers(text) : text];
  });
  return sha256(JSON.stringify(shown));
}

export function summarizeParts(snapshot: Snapshot, blobs: Blobs): PartSummary[] | undefined {
  const versions = versionsIn(snapshot);
  return snapshot.parts?.map((part) => {
    const wholeFiles = part.files.toSorted().map((path) => [path, versions.get(path)]);
    const hash = sha256(JSON.stringify([wholeFiles, hashOfPieces(part, blobs)]));
    return { id: part.id, hash, files: pathsOf(part) };
  });
}

/** `id` is null for a subject that is reviewed whole. */
export function renderPart(snapshot: Snapshot, id: number | null, blobs: Blobs): string {
  const part = id === null ? undefined : partIn(snapshot, id);
  if (!part) return renderWhole(snapshot, blobs);
  const pieces = part.pieces.map(({ path, notes, blob }): Section => {
    return { name: showPath(path), notes, body: blobs.get(blob) };
  });
  return renderWhole(narrowed(snapshot, part), blobs, pieces);
}

/** Null where a difference would mislead, so that the part must be sent whole. */
export function renderPartDifference(
  snapshots: { earlier: Snapshot; later: Snapshot },
  id: number | null,
  blobs: Blobs,
): string | null {
  const { earlier, later } = snapshots;
  if (id === null) return renderDifference(earlier, later, blobs);
  const before = partIn(earlier, id);
  const after = partIn(later, id);
  if (!before || !after || hashOfPieces(before, blobs) !== hashOfPieces(after, blobs)) return null;

  const stillChanged = versionsIn(later);
  const movedAway = before.files.some(
    (path) => stillChanged.has(path) && !after.files.includes(path),
  );
  if (movedAway) return null;
  return renderDifference(narrowed(earlier, before), narrowed(later, after), blobs);
}

/** Every changed file, under the part that holds it. */
export function listFilesByPart({ parts = [] }: Snapshot): string {
  const filesEach = Math.floor(MOST_LISTED_FILES / parts.length);
  const isShort = parts.flatMap(pathsOf).length <= MOST_LISTED_FILES;
  const lists = parts.map((part) => {
    const paths = pathsOf(part).toSorted();
    const listed = isShort ? paths : paths.slice(0, filesEach);
    const lines = [`Part ${part.id}:`, ...listed.map((path) => `  ${showPath(path)}`)];
    const unlisted = paths.length - listed.length;
    if (unlisted > 0) lines.push(`  and ${unlisted} more, which a look-up of their folder lists`);
    return lines.join("\n");
  });
  return lists.join("\n");
}
