// A repository as the home knows it: at its present path, and at those that it has left.

import type { Review } from "../../ledger/state.ts";
import type { Sighting } from "../../store/sightings.ts";
import type { Location } from "../../subject/git/repository.ts";

export type Worktree = Pick<Location, "root" | "repository">;

export interface KnownRepository {
  /** The same in each of its worktrees and after a move. Another clone has another. */
  id: string;
  /** The paths of its git folder, under which reviews name it. The present one is first. */
  paths: string[];
  /** Whether it was at this path at that time, and not another repository. */
  wasAt(path: string, time: number): boolean;
}

/** The time at which the paths that a review remembers were right. */
export const startOfLastRound = ({ lastAttempt, openedAt }: Review): number =>
  Date.parse(lastAttempt?.startedAt ?? openedAt);

/** What happened at a path before any sighting is put down to the first repository seen there. */
export function occupantOf(
  sightings: readonly Sighting[],
  path: string,
  time: number,
): string | null {
  const there = sightings
    .filter((sighting) => sighting.path === path)
    .toSorted((one, other) => one.since - other.since);
  const occupant = there.findLast(({ since }) => since <= time) ?? there[0];
  return occupant?.id ?? null;
}

export function knownFrom(sightings: readonly Sighting[], { id, path }: Sighting): KnownRepository {
  const own = sightings.filter((sighting) => sighting.id === id);
  return {
    id,
    paths: [...new Set([path, ...own.map((sighting) => sighting.path)])],
    wasAt: (earlierPath, time) => occupantOf(sightings, earlierPath, time) === id,
  };
}
