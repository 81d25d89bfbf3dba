// Whether a subject fits its limit, and with how much unchanged text around each change.

import { ClonstError } from "../api/error.ts";
import type { Config } from "../settings/schema.ts";
import { listSome } from "../text/list.ts";
import { foldDataRuns } from "./bulk/data-runs.ts";
import { type Change, LARGEST_FILE, type Side } from "./changes/sides.ts";
import { countParts, describeCost, MOST_PARTS, tooManyParts } from "./parts/estimate.ts";
import { type Sized, totalBytes } from "./parts/related.ts";
import { showPath } from "./paths.ts";
import { type Differ, differ, GENEROUS_CONTEXT } from "./render/hunks.ts";
import { CONTENT, fileSection, headingBytes, type Shown } from "./render/sections.ts";
import type { Snapshot } from "./snapshot.ts";

export type Layout = Pick<Snapshot, "context_lines" | "layout">;

export interface Subject {
  changes: readonly Change[];
  contentBytes: number;
  projectIsOpen: boolean;
}

interface Fit {
  layout: Layout;
  inParts: boolean;
}

const GENEROUS: Layout = { context_lines: GENEROUS_CONTEXT };
const LEAN: Layout = { context_lines: 6, layout: "lean" };
const SHRUNK: Layout = { context_lines: 3, layout: "shrunk" };
/** The reviewer of a part can look up all the subject's files, so little context is enough. */
const IN_PARTS: Fit = { layout: LEAN, inParts: true };

/** The text of a side that is sent. Only an earlier side can be unfit: a binary that became text, say. */
export const textOf = (side: Side): string => side.text ?? `[${side.unfit}]\n`;

/** Throws `too_large` where the subject does not fit with the least context, and is not split. */
export function fitToLimit(
  subject: Subject,
  { split, wasInParts }: { split: boolean; wasInParts: boolean },
  config: Config,
): Fit {
  const limit = config.max_subject_bytes;
  if (subject.changes.some(isTooLargeToHold)) throw tooLargeToHold(measure(subject, SHRUNK), limit);
  // Joining the parts again would throw away their sessions and their answers.
  if (split && wasInParts) return IN_PARTS;

  // With look-ups, each reviewer of a panel can ask for more. With a shell, some cannot.
  const usual = subject.projectIsOpen && config.project_reads === "look_ups" ? LEAN : GENEROUS;
  const fits = (layout: Layout): boolean => totalBytes(measure(subject, layout)) <= limit;
  if (mostBytes(subject) <= limit) return { layout: usual, inParts: false };
  const smallest = measure(subject, SHRUNK);
  if (totalBytes(smallest) <= limit) {
    return { layout: fits(usual) ? usual : SHRUNK, inParts: false };
  }

  const fewestParts = countParts(smallest, limit);
  if (fewestParts > MOST_PARTS) {
    throw tooManyParts(totalBytes(smallest), fewestParts, limit, largestOf(smallest));
  }
  if (split) return IN_PARTS;
  throw needsParts(smallest, measure(subject, LEAN), limit);
}

export function layoutWarnings({ layout, context_lines }: Layout, config: Config): string[] {
  if (layout !== "shrunk") return [];
  return [
    `To fit max_subject_bytes (${config.max_subject_bytes}), the reviewer was sent only ${context_lines} lines around each change.`,
  ];
}

function largestOf(sizes: readonly Sized[]): string {
  const largest = sizes
    .toSorted((one, other) => other.bytes - one.bytes)
    .map(({ path, bytes }) => `${path === CONTENT ? "content" : showPath(path)} (${bytes} bytes)`);
  return `Largest: ${listSome(largest)}.`;
}

const overLimit = (sizes: readonly Sized[], limit: number): string =>
  `The subject is ${totalBytes(sizes)} bytes, over max_subject_bytes (${limit}).`;

function needsParts(smallest: Sized[], inParts: Sized[], limit: number): ClonstError {
  const parts = countParts(inParts, limit);
  if (parts > MOST_PARTS) {
    return tooManyParts(totalBytes(inParts), parts, limit, largestOf(inParts));
  }
  const cost = `A review in parts would take ${describeCost(inParts, parts)} for each reviewer.`;
  const message = `${overLimit(smallest, limit)} ${cost} ${largestOf(smallest)}`;
  const isPastedText = smallest.every(({ path }) => path === CONTENT);
  return new ClonstError("too_large", message, {
    hint: { kind: isPastedText ? "split_text" : "split_change" },
  });
}

function tooLargeToHold(sizes: Sized[], limit: number): ClonstError {
  const excess =
    totalBytes(sizes) > limit
      ? overLimit(sizes, limit)
      : `The subject has more text than Clonst compares (${LARGEST_FILE} bytes in a file).`;
  return new ClonstError("too_large", `${excess} ${largestOf(sizes)}`, {
    hint: { kind: "leave_out_files" },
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

const shown = (side: Side | null): Shown | null =>
  side && { ...side, text: foldDataRuns(textOf(side)) };

function bytesOf(change: Change, diff: Differ, { context_lines }: Layout): number {
  const { path, before, after } = change;
  if (isTooLargeToHold(change)) return Math.max(before?.size ?? 0, after?.size ?? 0);
  const file = { ...change, before: shown(before), after: shown(after) };
  return headingBytes(path) + Buffer.byteLength(fileSection(file, diff, context_lines).body);
}

function measure({ changes, contentBytes }: Subject, layout: Layout): Sized[] {
  const diff = differ({ namesFunctions: layout.layout !== undefined });
  const sizes = changes.map((change) => ({
    path: change.path,
    bytes: bytesOf(change, diff, layout),
  }));
  return contentBytes > 0 ? [{ path: CONTENT, bytes: contentBytes }, ...sizes] : sizes;
}

/** The size of each file with the least context. */
export const leastSizes = (subject: Subject): Sized[] => measure(subject, SHRUNK);

export const leastBytesOf = (change: Change): number => bytesOf(change, differ(), SHRUNK);

/** Zero or less where the subject fits. */
export const bytesOver = (subject: Subject, limit: number): number =>
  mostBytes(subject) <= limit ? 0 : totalBytes(leastSizes(subject)) - limit;

const isTooLargeToHold = ({ before, after }: Change): boolean =>
  [before, after].some((side) => side && side.text === null && side.unfit === null);
