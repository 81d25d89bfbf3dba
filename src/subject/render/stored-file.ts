// A snapshot's file as a section of the subject.

import type { Blobs } from "../../store/blobs.ts";
import type { Snapshot, SnapshotFile, Version } from "../snapshot.ts";
import { type Differ, differ } from "./hunks.ts";
import { DIFF, fileSection, type Section, type Shown } from "./sections.ts";

export const differFor = ({ layout }: Snapshot): Differ =>
  differ({ namesFunctions: layout !== undefined });

export const withText = (version: Version | null, blobs: Blobs): Shown | null =>
  version && { ...version, text: blobs.get(version.blob) };

export function sectionAgainstBase(
  { path, renamed_from, before, after }: SnapshotFile,
  snapshot: Snapshot,
  blobs: Blobs,
  diff: Differ,
): Section {
  const file = {
    path,
    renamedFrom: renamed_from,
    before: withText(before, blobs),
    after: withText(after, blobs),
  };
  const added = snapshot.source?.target.scope === "files" ? "file" : "new file";
  const section = fileSection(file, diff, snapshot.context_lines, added);
  const notes = section.notes.map((note) => (note === DIFF ? `${DIFF} from the base` : note));
  return { ...section, notes };
}
