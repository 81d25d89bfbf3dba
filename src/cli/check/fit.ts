// Whether one review can take the change that was checked, and else where to begin.

import { ClonstError } from "../../api/error.ts";
import type { Config } from "../../settings/schema.ts";
import { condensedChanges } from "../../subject/bulk/condense.ts";
import { makeRoom } from "../../subject/bulk/make-room.ts";
import type { Collected } from "../../subject/changes/collect.ts";
import { MOST_PARTS } from "../../subject/parts/estimate.ts";
import { type Sized, totalBytes } from "../../subject/parts/related.ts";
import { foldersTo } from "../../subject/paths.ts";
import { fitToLimit, leastSizes } from "../../subject/size.ts";

export interface Fit {
  needsSplit: boolean;
  /** Where even a review in parts cannot take it all: the paths to review first. Perhaps none. */
  firstPaths: string[] | null;
}

const MOST_NAMED_FILES = 20;

/** The folder with the most uncovered files that fits, or else some of those files. */
function firstBatch(
  sizes: readonly Sized[],
  uncovered: ReadonlySet<string>,
  room: number,
): string[] {
  const folders = new Map<string, { bytes: number; uncovered: number }>();
  for (const { path, bytes } of sizes) {
    for (const folder of foldersTo(path).slice(1)) {
      const sum = folders.get(folder) ?? { bytes: 0, uncovered: 0 };
      sum.bytes += bytes;
      if (uncovered.has(path)) sum.uncovered++;
      folders.set(folder, sum);
    }
  }
  const [best] = [...folders]
    .filter(([, sum]) => sum.bytes <= room)
    .sort((one, other) => other[1].uncovered - one[1].uncovered);

  const files: Sized[] = [];
  for (const file of sizes.filter(({ path }) => uncovered.has(path))) {
    if (files.length < MOST_NAMED_FILES && totalBytes(files) + file.bytes <= room) files.push(file);
  }
  return best && best[1].uncovered > files.length ? [best[0]] : files.map(({ path }) => path);
}

/** A strict check needs the lock files reviewed, so they may not give way to make room. */
export async function fitOf(
  collected: Collected,
  uncovered: ReadonlySet<string>,
  { config, strict }: { config: Config; strict: boolean },
): Promise<Fit> {
  const limit = config.max_subject_bytes;
  const whole = {
    changes: await condensedChanges(collected),
    contentBytes: 0,
    projectIsOpen: false,
  };
  const subject = { ...whole, changes: makeRoom(whole, { limit, split: strict }).changes };
  try {
    const { inParts } = fitToLimit(subject, { split: true, wasInParts: false }, config);
    return { needsSplit: inParts, firstPaths: null };
  } catch (error) {
    if (!(error instanceof ClonstError)) throw error;
    // Parts are not filled to their limit, and show more lines than these sizes count.
    const room = (MOST_PARTS * limit) / 4;
    return { needsSplit: true, firstPaths: firstBatch(leastSizes(subject), uncovered, room) };
  }
}
