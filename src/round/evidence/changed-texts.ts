// Which texts differ between two rounds, by their stored keys. Nothing is read here.

import type { ReviewedFile } from "../../report/evidence.ts";
import { formOf, isLockSummary } from "../../subject/bulk/form.ts";
import { isUndone } from "../../subject/in-view/undone.ts";
import type { Snapshot, SnapshotFile } from "../../subject/snapshot.ts";

/** `before` and `after` are keys of stored texts. Null stands for no text. */
export interface ChangedText extends ReviewedFile {
  before: string | null;
  after: string | null;
}

const PASTED = "Pasted text";

function actionOn({ before, after, renamed_from }: SnapshotFile, { source }: Snapshot): string {
  if (source?.target.scope === "files") return "";
  if (!before) return "new";
  if (!after) return "deleted";
  return renamed_from === null ? "" : `renamed from ${renamed_from}`;
}

function formNote(file: SnapshotFile): string {
  if (isLockSummary(file)) return "sent as a summary";
  if (formOf(file) === "cells") return "sent as its cells";
  return formOf(file) === "name_only" ? "sent by name only" : "";
}

function reviewedFile(file: SnapshotFile, snapshot: Snapshot): ReviewedFile {
  const notes = [actionOn(file, snapshot), formNote(file)];
  return { path: file.path, note: notes.filter(Boolean).join(", ") };
}

export const reviewedFiles = (snapshot: Snapshot): ReviewedFile[] =>
  snapshot.files.map((file) => reviewedFile(file, snapshot));

function againstBase(file: SnapshotFile, snapshot: Snapshot): ChangedText {
  const sides = { before: file.before?.blob ?? null, after: file.after?.blob ?? null };
  return { ...reviewedFile(file, snapshot), ...sides };
}

function sinceSeen(seen: SnapshotFile, file: SnapshotFile): ChangedText[] {
  const isSame = seen.after?.hash === file.after?.hash && seen.after?.mode === file.after?.mode;
  const isRenamed = seen.path !== file.path;
  if (isSame && !isRenamed) return [];
  const note = isRenamed ? `renamed from ${seen.path}` : "";
  const sides = { before: seen.after?.blob ?? null, after: file.after?.blob ?? null };
  return [{ path: file.path, note: file.after ? note : "deleted", ...sides }];
}

function departed(seen: SnapshotFile, earlier: Snapshot, later: Snapshot): ChangedText {
  const { path, before, after } = seen;
  if (!isUndone(seen, earlier, later)) {
    return { path, note: "no longer part of the review", before: null, after: null };
  }
  const note = before ? "change undone" : "removed";
  return { path, note, before: after?.blob ?? null, after: before?.blob ?? null };
}

function pastedText(earlier: Snapshot | null, later: Snapshot): ChangedText[] {
  if (earlier?.content?.hash === later.content?.hash) return [];
  const before = earlier?.content?.blob ?? null;
  return [{ path: PASTED, note: "", before, after: later.content?.blob ?? null }];
}

/** With no `earlier` snapshot, the files are compared with their base. */
export function changedTexts(earlier: Snapshot | null, later: Snapshot): ChangedText[] {
  const byPath = new Map(earlier?.files.map((file) => [file.path, file]));
  const unmatched = new Set(byPath.values());
  const changed = pastedText(earlier, later);
  for (const file of later.files) {
    const seen = byPath.get(file.path) ?? byPath.get(file.renamed_from ?? "");
    if (seen) unmatched.delete(seen);
    changed.push(...(seen ? sinceSeen(seen, file) : [againstBase(file, later)]));
  }
  if (!earlier) return changed;
  return [...changed, ...[...unmatched].map((seen) => departed(seen, earlier, later))];
}
