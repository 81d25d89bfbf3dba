// The subject's own files come from the snapshot, so they are what the reviewer was sent, whatever
// is on disk by now.

import { type Blobs, unlessMissing } from "../../store/blobs.ts";
import { CELLS_NOTE, type Form, isLockSummary, LOCK_NOTE } from "../bulk/form.ts";
import { showPath } from "../paths.ts";
import { CONTENT } from "../render/sections.ts";
import type { Snapshot } from "../snapshot.ts";

export interface SubjectFile {
  /** Says so where the text is not what the file holds after the change. */
  note: string | null;
  /** False for the old name of a renamed file, which would show each match twice. */
  searched: boolean;
  /** Null where the stored text is gone. */
  text(): string | null;
}

const NOTES: Partial<Record<Form, string>> = {
  cells: CELLS_NOTE,
  lock_summary: LOCK_NOTE,
  partial_lock_summary: LOCK_NOTE,
};

export function subjectFiles(snapshot: Snapshot, blobs: Blobs): Map<string, SubjectFile> {
  const files = new Map<string, SubjectFile>();
  const stored = (blob: string): SubjectFile => ({
    note: null,
    searched: true,
    text: () => unlessMissing(() => blobs.get(blob)),
  });
  for (const { path, renamed_from, before, after } of snapshot.files) {
    if (!before) continue;
    if (!after) {
      const note = isLockSummary({ before, after }) ? LOCK_NOTE : "as it was before";
      files.set(path, { ...stored(before.blob), note: `deleted; ${note}` });
    }
    if (renamed_from !== null) {
      const note = `renamed to ${showPath(path)}; as it was before`;
      files.set(renamed_from, { ...stored(before.blob), note, searched: false });
    }
  }
  for (const { path, after } of snapshot.files) {
    const note = (after?.form && NOTES[after.form]) ?? null;
    if (after) files.set(path, { ...stored(after.blob), note });
  }
  if (snapshot.content) files.set(CONTENT, stored(snapshot.content.blob));
  return files;
}
