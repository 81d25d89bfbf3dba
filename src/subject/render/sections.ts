// A subject is shown as sections, each under a heading that no section's text can imitate.

import { UTF_8 } from "../../text/decode.ts";
import { sha256 } from "../../text/hash.ts";
import { CELLS_NOTE, type Form, formOf, isLockSummary, LOCK_NOTE } from "../bulk/form.ts";
import { MODE } from "../disk.ts";
import { showPath } from "../paths.ts";
import type { Differ } from "./hunks.ts";

export interface Section {
  name: string;
  notes: string[];
  body: string;
}

export interface Shown {
  mode: string;
  hash: string;
  text: string;
  /** Absent for plain UTF-8. */
  encoding?: string | undefined;
  /** Set where the text is only a stand-in, such as "[binary]". */
  unfit?: string | true | null | undefined;
  form?: Form | undefined;
}

export interface ShownFile {
  path: string;
  renamedFrom: string | null;
  before: Shown | null;
  after: Shown | null;
}

export const WHOLE_TEXT = "whole text";
export const DIFF = "diff";

const KINDS: Record<string, string> = {
  [MODE.executable]: "executable",
  [MODE.link]: "symbolic link, shown as its target",
  [MODE.submodule]: "submodule",
};

/** The name of the section that holds pasted text. */
export const CONTENT = "<content>";

/** About how many bytes a file's heading takes. */
export const headingBytes = (path: string): number => 40 + Buffer.byteLength(path);

export const isDiff = ({ notes }: Section): boolean =>
  !notes.some((note) => note.startsWith(WHOLE_TEXT));

/** `added` is what to call a file that has no earlier side. */
export function fileSection(
  file: ShownFile,
  diff: Differ,
  context: number,
  added = "new file",
): Section {
  const { before, after, renamedFrom } = file;
  const name = showPath(file.path);
  if (isLockSummary(file)) return lockSection(file);
  if (!after && before?.form === "name_only") {
    const size = `${Buffer.byteLength(before.text)} bytes, not shown to save room: look it up if you need it`;
    return { name, notes: ["deleted", size], body: "" };
  }
  const kind = KINDS[(after ?? before)?.mode ?? ""];
  const kindNotes = [...(kind === undefined ? [] : [kind]), ...encodingNotes(before, after)];
  if (formOf(file) === "cells") kindNotes.push(CELLS_NOTE);
  if (!before) return wholeSection(name, [added, ...kindNotes], after?.text ?? "");
  if (!after) return { name, notes: ["deleted", ...kindNotes], body: diff(before.text, "", 0) };

  const body = diff(before.text, after.text, context);
  const notes = [renamedFrom === null ? "modified" : `renamed from ${showPath(renamedFrom)}`];
  if (before.mode !== after.mode) notes.push(`mode ${before.mode} to ${after.mode}`);
  notes.push(...kindNotes, body ? DIFF : invisibleChange(before, after, renamedFrom !== null));
  return { name, notes, body };
}

function lockSection({ path, before, after }: ShownFile): Section {
  const notes = [LOCK_NOTE, `${WHOLE_TEXT} of the summary`];
  if (before && after && before.mode !== after.mode) {
    notes.unshift(`mode ${before.mode} to ${after.mode}`);
  }
  if (!before) notes.unshift("new file");
  if (!after) notes.unshift("deleted");
  return { name: showPath(path), notes, body: (after ?? before)?.text ?? "" };
}

/** A diff of decoded texts cannot show that the bytes behind them changed. */
function encodingNotes(before: Shown | null, after: Shown | null): string[] {
  if (before && after && !before.unfit && before.encoding !== after.encoding) {
    return [`encoding changed from ${before.encoding ?? UTF_8} to ${after.encoding ?? UTF_8}`];
  }
  const encoding = (after ?? before)?.encoding;
  return encoding === undefined ? [] : [`saved as ${encoding}`];
}

function invisibleChange(before: Shown, after: Shown, renamed: boolean): string {
  if (before.hash !== after.hash && after.form === "cells") {
    return "no cell's source changed, only outputs, attachments, metadata or layout, which you cannot see";
  }
  if (before.hash !== after.hash) return "only a redacted value or the encoding changed";
  return renamed || before.mode !== after.mode ? "same text" : "only line ends changed";
}

export function wholeSection(name: string, notes: string[], text: string): Section {
  if (text === "") return { name, notes: [...notes, "empty"], body: "" };
  if (text.endsWith("\n")) return { name, notes: [...notes, WHOLE_TEXT], body: text };
  return { name, notes: [...notes, `${WHOLE_TEXT}, no final newline`], body: `${text}\n` };
}

export function joinSections(introduction: string, sections: readonly Section[]): string {
  const bodies = sections.map(({ body }) => body).join("");
  // Where a text has a line that looks like a heading, the marker gains the texts' hash, which no
  // text can hold.
  const marker = /^[ \t]*====/m.test(bodies) ? `====${sha256(bodies).slice(0, 12)}` : "====";
  const opening =
    `${introduction} Each section starts at a line that begins with "${marker} ".`.trimStart();
  return [
    `${opening}\n`,
    ...sections.map(
      (section) => `${marker} ${section.name} (${section.notes.join("; ")})\n${section.body}`,
    ),
  ].join("");
}
