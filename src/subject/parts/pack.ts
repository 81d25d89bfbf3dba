// Deals files out to the parts of a subject.

import { posix } from "node:path";
import { homePaths, relatedGroups, type Sized, totalBytes } from "./related.ts";

export interface Placed extends Sized {
  /** The part that held it in the last round. */
  earlierPart: number | null;
}

export interface Bin<Item> {
  id: number;
  items: Item[];
}

/** A new part is not filled to its limit, so that a fix does not push a file out of it. */
export const capacityOf = (limit: number): number => Math.floor(limit * 0.9);

/** Keeps each file in its part while that part has room. Returns the files that need a place. */
function keepInPlace<Item extends Placed>(
  items: readonly Item[],
  bins: Bin<Item>[],
  limit: number,
): Item[] {
  const unplaced: Item[] = [];
  for (const item of items) {
    const bin = bins.find(({ id }) => id === item.earlierPart);
    if (bin && totalBytes(bin.items) + item.bytes <= limit) bin.items.push(item);
    else unplaced.push(item);
  }
  return unplaced;
}

/** Lets a file that joins in a later round follow its source file, its test or its folder. */
function joinRelatives<Item extends Placed>(
  newcomers: readonly Item[],
  bins: Bin<Item>[],
  limit: number,
): Item[] {
  const residents = bins.flatMap((bin) => bin.items.map(({ path }) => ({ path, bin })));
  if (residents.length === 0) return [...newcomers];
  const homeOf = homePaths([...residents, ...newcomers].map(({ path }) => path));
  const unplaced: Item[] = [];
  for (const item of newcomers) {
    const home = homeOf(item.path);
    const relative =
      residents.find(({ path }) => homeOf(path) === home) ??
      residents.find(({ path }) => posix.dirname(path) === posix.dirname(home));
    const fits = relative && totalBytes(relative.bin.items) + item.bytes <= limit;
    if (fits) relative.bin.items.push(item);
    else unplaced.push(item);
  }
  return unplaced;
}

/** No item may be larger than `limit`. A part that has lost all its files is dropped. */
export function pack<Item extends Placed>(items: readonly Item[], limit: number): Bin<Item>[] {
  const earlierIds = [...new Set(items.flatMap(({ earlierPart }) => earlierPart ?? []))];
  const bins = earlierIds.toSorted((a, b) => a - b).map((id): Bin<Item> => ({ id, items: [] }));
  const unplaced = joinRelatives(keepInPlace(items, bins, limit), bins, limit);

  const capacity = capacityOf(limit);
  for (const group of relatedGroups(unplaced, capacity)) {
    const bytes = totalBytes(group);
    const withRoom = bins.find((bin) => totalBytes(bin.items) + bytes <= capacity);
    if (withRoom) withRoom.items.push(...group);
    else bins.push({ id: (bins.at(-1)?.id ?? 0) + 1, items: group });
  }
  return bins.filter((bin) => bin.items.length > 0);
}
