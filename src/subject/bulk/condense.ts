// A target's changes as a reviewer is shown them: notebooks as cells, and lock files as summaries.

import type { Collected } from "../changes/collect.ts";
import { pairRenames } from "../changes/renames.ts";
import type { Change, Side } from "../changes/sides.ts";
import { summarizedLocks } from "./locks/changes.ts";
import { cellsOf, isNotebook } from "./notebook.ts";

function asCells(side: Side | null): Side | null {
  const cells = side?.text ? cellsOf(side.text) : null;
  return side && cells ? { ...side, ...cells, form: "cells" } : side;
}

function withCells(change: Change): Change {
  if (!isNotebook(change.path)) return change;
  return { ...change, before: asCells(change.before), after: asCells(change.after) };
}

export async function condensedChanges(collected: Collected): Promise<Change[]> {
  const files = pairRenames(collected.changes.map(withCells));
  const changes = [...files, ...(await summarizedLocks(collected))];
  return changes.sort((one, other) => (one.path < other.path ? -1 : 1));
}
