import { ClonstError } from "../api/error.ts";
import { listSome } from "../text/list.ts";
import { type Change, LARGEST_FILE, type Side } from "./changes/sides.ts";
import { showPath } from "./paths.ts";
import { differ, GENEROUS_CONTEXT } from "./render/hunks.ts";
import { filePart, type Shown } from "./render/sections.ts";

const HEADING_BYTES = 40;

/** The text of a side that is sent. Only an earlier side can be unfit: a binary that became text, say. */
export const textOf = (side: Side): string => side.text ?? `[${side.unfit}]\n`;

/** The most context at which the subject fits `limit`. Throws `too_large` where it fits at none. */
export function fittingContext(
  changes: readonly Change[],
  contentBytes: number,
  limit: number,
): number {
  // No diff is longer than both texts with a sign on each line, so most subjects need no measuring.
  const ceiling = changes.reduce(
    (sum, change) => sum + overhead(change) + 3 * bothSizes(change),
    contentBytes,
  );
  if (ceiling <= limit && !changes.some(isUnheld)) return GENEROUS_CONTEXT;
  let sizes: [string, number][] = [];
  for (const context of [GENEROUS_CONTEXT, 3]) {
    sizes = [["content", contentBytes], ...measure(changes, context)];
    if (total(sizes) <= limit && !changes.some(isUnheld)) return context;
  }
  const largest = sizes
    .filter(([, size]) => size > 0)
    .sort(([, one], [, other]) => other - one)
    .map(([name, size]) => `${name} (${size} bytes)`);
  const excess =
    total(sizes) > limit
      ? `The subject is ${total(sizes)} bytes, over max_subject_bytes (${limit}).`
      : `The subject has more text than Clonst compares (${LARGEST_FILE} bytes in a file).`;
  throw new ClonstError("too_large", `${excess} Largest: ${listSome(largest)}.`, {
    hint:
      changes.length === 0
        ? "Review the content in parts, or the user can raise max_subject_bytes in config.json."
        : "Review it in parts with `target.paths`. For generated files, the user can add to .gitignore or to `exclude` in config.json, or raise max_subject_bytes there.",
  });
}

function measure(changes: readonly Change[], context: number): [string, number][] {
  const diff = differ();
  const shown = (side: Side | null): Shown | null => side && { ...side, text: textOf(side) };
  return changes.map((change) => {
    if (isUnheld(change)) {
      return [showPath(change.path), Math.max(change.before?.size ?? 0, change.after?.size ?? 0)];
    }
    const { name, body } = filePart(
      { ...change, before: shown(change.before), after: shown(change.after) },
      diff,
      context,
    );
    return [name, overhead(change) + Buffer.byteLength(body)];
  });
}

const isUnheld = ({ before, after }: Change): boolean =>
  [before, after].some((side) => side && side.text === null && side.unfit === null);
const overhead = ({ path }: Change): number => HEADING_BYTES + Buffer.byteLength(path);
const bothSizes = ({ before, after }: Change): number => (before?.size ?? 0) + (after?.size ?? 0);
const total = (sizes: [string, number][]): number => sizes.reduce((sum, [, size]) => sum + size, 0);
