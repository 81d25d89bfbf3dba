// Where a path that a review remembers lies now.

import { basename, dirname, isAbsolute, join } from "node:path";
import type { Sighting } from "../../store/sightings.ts";
import { pathWithin } from "../../subject/paths.ts";
import { occupantOf } from "./known.ts";

/** A folder that has another path now. */
export interface Move {
  from: string;
  to: string;
}

/** A git folder named `.git` moves with the worktree around it. */
function moveOf(from: string, to: string): Move {
  const isInWorktree = basename(from) === ".git" && basename(to) === ".git";
  return isInWorktree ? { from: dirname(from), to: dirname(to) } : { from, to };
}

/** Gives a function that lists the moves of repositories since a time. */
export function movesIn(sightings: readonly Sighting[]): (since: number) => Move[] {
  const present = new Map(sightings.map(({ id, path }) => [id, path]));
  const left = sightings.filter(({ id, path }) => present.get(id) !== path);
  if (left.length === 0) return () => [];
  return (since) =>
    left
      .filter(({ id, path }) => occupantOf(sightings, path, since) === id)
      .map(({ id, path }) => moveOf(path, present.get(id) ?? path));
}

/** Where one moved folder lay in another, the inner one counts. */
export function afterMoves(moves: readonly Move[], path: string): string {
  if (!isAbsolute(path)) return path;
  const innerFirst = moves.toSorted((one, other) => other.from.length - one.from.length);
  for (const { from, to } of innerFirst) {
    const rest = pathWithin(from, path);
    if (rest !== null) return join(to, rest);
  }
  return path;
}
