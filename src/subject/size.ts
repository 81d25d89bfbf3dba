// How much unchanged text surrounds each change, and whether the subject fits its limit at all.

import { ClonstError } from "../api/error.ts";
import type { Config } from "../settings/schema.ts";
import { listSome } from "../text/list.ts";
import { type Change, LARGEST_FILE, type Side } from "./changes/sides.ts";
import { showPath } from "./paths.ts";
import { differ, GENEROUS_CONTEXT } from "./render/hunks.ts";
import { filePart, type Shown } from "./render/sections.ts";
import type { Snapshot } from "./snapshot.ts";

export type Layout = Pick<Snapshot, "context_lines" | "layout">;

interface Subject {
  changes: readonly Change[];
  contentBytes: number;
  projectIsOpen: boolean;
}

interface PartSize {
  name: string;
  bytes: number;
}

const GENEROUS: Layout = { context_lines: GENEROUS_CONTEXT };
const LEAN: Layout = { context_lines: 6, layout: "lean" };
const SHRUNK: Layout = { context_lines: 3, layout: "shrunk" };
const HEADING_BYTES = 40;

/** The text of a side that is sent. Only an earlier side can be unfit: a binary that became text, say. */
export const textOf = (side: Side): string => side.text ?? `[${side.unfit}]\n`;

/** Throws `too_large` where the subject does not fit even with the least context. */
export function fittingLayout(subject: Subject, config: Config): Layout {
  const limit = config.max_subject_bytes;
  // With look-ups, each reviewer of a panel can ask for more. With a shell, some cannot.
  const usual = subject.projectIsOpen && config.project_reads === "look_ups" ? LEAN : GENEROUS;
  const isComparable = !subject.changes.some(isTooLargeToHold);
  if (isComparable && mostBytes(subject) <= limit) return usual;
  if (isComparable && total(measure(subject, usual)) <= limit) return usual;
  const sizes = measure(subject, SHRUNK);
  if (isComparable && total(sizes) <= limit) return SHRUNK;
  throw tooLarge(subject, sizes, limit);
}

export function layoutWarnings({ layout, context_lines }: Layout, config: Config): string[] {
  if (layout !== "shrunk") return [];
  return [
    `To fit max_subject_bytes (${config.max_subject_bytes}), the reviewer was sent only ${context_lines} lines around each change.`,
  ];
}

function tooLarge({ changes }: Subject, sizes: PartSize[], limit: number): ClonstError {
  const largest = sizes
    .filter(({ bytes }) => bytes > 0)
    .sort((one, other) => other.bytes - one.bytes)
    .map(({ name, bytes }) => `${name} (${bytes} bytes)`);
  const excess =
    total(sizes) > limit
      ? `The subject is ${total(sizes)} bytes, over max_subject_bytes (${limit}).`
      : `The subject has more text than Clonst compares (${LARGEST_FILE} bytes in a file).`;
  return new ClonstError("too_large", `${excess} Largest: ${listSome(largest)}.`, {
    hint: { kind: changes.length === 0 ? "split_text" : "split_change" },
  });
}

/** No diff is longer than three times both its texts, so most subjects need no measuring. */
function mostBytes({ changes, contentBytes }: Subject): number {
  let bytes = contentBytes;
  for (const { path, before, after } of changes) {
    bytes += headingBytes(path) + 3 * ((before?.size ?? 0) + (after?.size ?? 0));
  }
  return bytes;
}

function measure({ changes, contentBytes }: Subject, layout: Layout): PartSize[] {
  const diff = differ({ namesFunctions: layout.layout !== undefined });
  const shown = (side: Side | null): Shown | null => side && { ...side, text: textOf(side) };
  const fileSizes = changes.map((change): PartSize => {
    const { path, before, after } = change;
    if (isTooLargeToHold(change)) {
      return { name: showPath(path), bytes: Math.max(before?.size ?? 0, after?.size ?? 0) };
    }
    const file = { ...change, before: shown(before), after: shown(after) };
    const { name, body } = filePart(file, diff, layout.context_lines);
    return { name, bytes: headingBytes(path) + Buffer.byteLength(body) };
  });
  return [{ name: "content", bytes: contentBytes }, ...fileSizes];
}

const isTooLargeToHold = ({ before, after }: Change): boolean =>
  [before, after].some((side) => side && side.text === null && side.unfit === null);
const headingBytes = (path: string): number => HEADING_BYTES + Buffer.byteLength(path);
const total = (sizes: PartSize[]): number => sizes.reduce((sum, { bytes }) => sum + bytes, 0);
