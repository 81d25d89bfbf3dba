// What a reviewer that has seen one snapshot must be sent to know the next.

import type { StoredText } from "../../api/subject.ts";
import type { Blobs } from "../../store/blobs.ts";
import { MODE } from "../disk.ts";
import { isUnder, showPath } from "../paths.ts";
import { hasSameTarget, type Snapshot, type SnapshotFile, type Version } from "../snapshot.ts";
import type { Differ } from "./hunks.ts";
import { CONTENT, fileSection, type Section, type Shown } from "./sections.ts";
import { differFor, sectionAgainstBase, withText } from "./stored-file.ts";

interface Comparison {
  earlier: Snapshot;
  later: Snapshot;
  blobs: Blobs;
  diff: Differ;
}

const DIFFERENCE_CONTEXT = 3;

export function differenceSections(earlier: Snapshot, later: Snapshot, blobs: Blobs): Section[] {
  const comparison = { earlier, later, blobs, diff: differFor(later) };
  const seen = new Map(earlier.files.map((file) => [file.path, file]));
  return [
    ...contentSections(comparison),
    ...later.files.flatMap(
      (file) => changedFileSection(seen.get(file.path), file, comparison) ?? [],
    ),
    ...departedFileSections(comparison),
    ...omittedOnlyIn(later, earlier, "omitted"),
    ...omittedOnlyIn(earlier, later, "no longer listed as omitted"),
  ];
}

const isSame = (one: Version | null, other: Version | null): boolean =>
  one?.hash === other?.hash && one?.mode === other?.mode && one?.blob === other?.blob;

/**
 * A lean diff was enough while the project was open. Once it is closed, the reviewer needs the
 * usual context.
 */
function needsMoreContext(file: SnapshotFile, { earlier, later }: Comparison): boolean {
  const isDiff = file.before !== null && file.after !== null;
  return isDiff && earlier.layout === "lean" && later.layout === undefined;
}

function changedFileSection(
  seen: SnapshotFile | undefined,
  file: SnapshotFile,
  comparison: Comparison,
): Section | null {
  const { later, blobs, diff } = comparison;
  function anew(reason: string): Section {
    const section = sectionAgainstBase(file, later, blobs, diff);
    return { ...section, notes: [reason, ...section.notes] };
  }
  if (!seen) return anew("joins the subject");
  if (seen.renamed_from !== file.renamed_from || !isSame(seen.before, file.before)) {
    return anew("its base moved, so this replaces what you saw");
  }
  if (needsMoreContext(file, comparison)) {
    return anew("now with more lines around each change, so this replaces what you saw");
  }
  if (isSame(seen.after, file.after)) return null;
  const sinceSeen = {
    path: file.path,
    renamedFrom: null,
    before: withText(seen.after, blobs),
    after: withText(file.after, blobs),
  };
  return fileSection(sinceSeen, diff, DIFFERENCE_CONTEXT, "restored");
}

function contentSections({ earlier, later, blobs, diff }: Comparison): Section[] {
  const seen = earlier.content;
  const current = later.content;
  if (seen?.hash === current?.hash && seen?.blob === current?.blob) return [];
  if (!current) return [{ name: CONTENT, notes: ["left the subject"], body: "" }];
  const asFile = (text: StoredText | null): Shown | null =>
    text && { hash: text.hash, mode: MODE.file, text: blobs.get(text.blob) };
  const file = { path: CONTENT, renamedFrom: null, before: asFile(seen), after: asFile(current) };
  return [fileSection(file, diff, DIFFERENCE_CONTEXT, "from the author")];
}

function departedFileSections(comparison: Comparison): Section[] {
  const { earlier, later } = comparison;
  const paths = earlier.files.map(({ path, before, renamed_from }) => ({
    path,
    isInBase: before !== null && renamed_from === null,
  }));
  for (const { renamed_from } of earlier.files) {
    if (renamed_from !== null) paths.push({ path: renamed_from, isInBase: true });
  }
  const present = new Set(later.files.flatMap((file) => [file.path, file.renamed_from]));
  const departed = paths.filter(({ path }) => !present.has(path));
  return departed.map((file) => ({
    name: showPath(file.path),
    notes: ["left the subject", reasonForLeaving(file, comparison)],
    body: "",
  }));
}

function reasonForLeaving(
  { path, isInBase }: { path: string; isInBase: boolean },
  { earlier, later }: Comparison,
): string {
  if (later.omitted.some(({ file }) => isUnder(file, path))) return "now omitted";
  if (!hasSameTarget(earlier, later)) return "the target changed";
  if (earlier.source?.origin.base !== later.source?.origin.base) {
    return "the base moved, so what you saw of it may be part of the base now";
  }
  return isInBase ? "no longer differs from the base" : "removed";
}

function omittedOnlyIn(one: Snapshot, other: Snapshot, note: string): Section[] {
  const others = new Set(other.omitted.map(({ file }) => file));
  return one.omitted
    .filter(({ file }) => !others.has(file))
    .map(({ file, reason }) => ({ name: showPath(file), notes: [note, reason], body: "" }));
}
