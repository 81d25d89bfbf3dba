// Finds the code that a reviewer pointed at in one snapshot again in a later one.

import type { Anchor } from "../../api/subject.ts";
import { type Blobs, unlessMissing } from "../../store/blobs.ts";
import { isUndone } from "../in-view/undone.ts";
import type { Snapshot, SnapshotFile, Version } from "../snapshot.ts";
import { linesOf, type Range } from "./alignment.ts";
import { placeIn, shortened } from "./excerpt.ts";
import { followLines, occurrences } from "./follow-lines.ts";

export interface Snapshots {
  /** Those in which the anchor may have been made, newest first. */
  earlier: Iterable<Snapshot>;
  later: Snapshot;
  blobs: Blobs;
}

/** The text that an anchor points into, and what has become of that text. */
export interface Trace {
  earlierLines: string[];
  /** The quoted lines, among `earlierLines`. */
  range: Range;
  file: string | null;
  laterLines: string[];
  /** Where the file has each of `laterLines`, if not at its own number. */
  fileLines: number[] | undefined;
}

type Stored = Pick<Version, "blob" | "unfit" | "file_lines"> | null | undefined;

function storedLines(stored: Stored, blobs: Blobs): string[] | null {
  if (!stored || stored.unfit) return null;
  return unlessMissing(() => linesOf(blobs.get(stored.blob)));
}

/**
 * The index of the anchor's line, or null where the anchor was not made in this text. Without an
 * excerpt there is nothing to compare, so any text that has such a line will do.
 */
function indexOf({ line, excerpt }: Anchor, lines: string[], stored: Stored): number | null {
  if (line === null) return null;
  const index = stored?.file_lines ? stored.file_lines.indexOf(line) : line - 1;
  if (lines[index] === undefined) return null;
  if (!excerpt) return index;
  const first = index - (line - excerpt.first_line);
  const isSame = excerpt.lines.every((text, step) => shortened(lines[first + step] ?? "") === text);
  return isSame ? index : null;
}

const nameInBase = (file: SnapshotFile): string => file.renamed_from ?? file.path;

/** Git knows no rename of a file that is new since the base, so its lines must tell. */
function renamedNewFile(
  quoted: readonly string[],
  seenIn: Snapshot,
  { later, blobs }: Snapshots,
): SnapshotFile | undefined {
  const known = new Set(seenIn.files.map(({ path }) => path));
  const [only, second] = later.files
    .filter(({ path, before }) => before === null && !known.has(path))
    .filter(({ after }) => occurrences(storedLines(after, blobs) ?? [], quoted).length > 0);
  return second ? undefined : only;
}

function successorOf(seen: SnapshotFile, { files }: Snapshot): SnapshotFile | undefined {
  const present = files.filter(({ after }) => after !== null);
  return (
    present.find(({ path }) => path === seen.path) ??
    present.find((file) => nameInBase(file) === nameInBase(seen))
  );
}

/** A text under its name, which is null for pasted text. */
interface Named {
  file: string | null;
  stored: Stored;
}

function laterVersion(
  seen: SnapshotFile,
  seenIn: Snapshot,
  quoted: readonly string[],
  snapshots: Snapshots,
): Named {
  const { later } = snapshots;
  const file = successorOf(seen, later) ?? renamedNewFile(quoted, seenIn, snapshots);
  if (file) return { file: file.path, stored: file.after };
  return { file: nameInBase(seen), stored: isUndone(seen, seenIn, later) ? seen.before : null };
}

function traceFrom(seenIn: Snapshot, anchor: Anchor, snapshots: Snapshots): Trace | null {
  const { later, blobs } = snapshots;
  function trace(earlier: Stored, laterOf: (quoted: string[]) => Named): Trace | null {
    const earlierLines = storedLines(earlier, blobs);
    const start = earlierLines && indexOf(anchor, earlierLines, earlier);
    if (!earlierLines || start === null) return null;
    const range = { start, end: start + (anchor.excerpt?.quoted_lines ?? 1) };
    const { file, stored } = laterOf(earlierLines.slice(range.start, range.end));
    const laterLines = storedLines(stored, blobs);
    return laterLines && { earlierLines, range, file, laterLines, fileLines: stored?.file_lines };
  }

  if (anchor.file === null || seenIn.files.length === 0) {
    return trace(seenIn.content, () => ({ file: anchor.file, stored: later.content }));
  }
  const seen = seenIn.files.find(({ path }) => path === anchor.file);
  if (seen) return trace(seen.after, (quoted) => laterVersion(seen, seenIn, quoted, snapshots));
  // A file that the reviewer found in the project may since have joined the subject.
  const joined = later.files.find((file) => nameInBase(file) === anchor.file);
  return joined ? trace(joined.before, () => ({ file: joined.path, stored: joined.after })) : null;
}

/** Null where the code was never found, or its file is no longer part of the subject. */
export function traceAnchor(anchor: Anchor, snapshots: Snapshots): Trace | null {
  if (anchor.anchored === false || anchor.line === null) return null;
  for (const seenIn of snapshots.earlier) {
    const trace = traceFrom(seenIn, anchor, snapshots);
    if (trace) return trace;
  }
  return null;
}

/** The anchor as it stands in the later snapshot. Null where that cannot be told. */
export function followAnchor(anchor: Anchor, snapshots: Snapshots): Anchor | null {
  const trace = traceAnchor(anchor, snapshots);
  if (!trace) return null;
  const { start, end } = followLines(trace.earlierLines, trace.laterLines, trace.range);
  const { laterLines: lines, fileLines, file } = trace;
  const { line, excerpt } = placeIn({ lines, fileLines }, { line: start + 1, count: end - start });
  return { anchored: anchor.anchored, file, line, excerpt: anchor.excerpt ? excerpt : null };
}
