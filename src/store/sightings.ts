// Where each repository has been seen. Reviews name a repository by its path, so this is what
// connects them with it after its folder has moved.

import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isRecord, parseJson } from "../text/json.ts";
import { type Home, PRIVATE_FILE } from "./home.ts";

export interface Sighting {
  /** The same wherever the repository goes. */
  id: string;
  /** The real path of its common git folder. */
  path: string;
  /** Since when it was there, in milliseconds. */
  since: number;
  /** How the file system knows that folder. It outlasts a move on one disk. */
  folder_mark: string | null;
  /** A hash of the first line of its reflog. It outlasts a move to another disk. */
  reflog_mark: string | null;
  first_commit: string | null;
}

const sightingsPath = (home: Home): string => join(home.root, "repositories.jsonl");

function isSighting(value: unknown): value is Sighting {
  if (!isRecord(value) || typeof value.since !== "number") return false;
  const marks = [value.folder_mark, value.reflog_mark, value.first_commit];
  const hasMarks = marks.every((mark) => mark === null || typeof mark === "string");
  return hasMarks && typeof value.id === "string" && typeof value.path === "string";
}

/** In the order in which they were added. A damaged line is passed over. */
export function loadSightings(home: Home): Sighting[] {
  try {
    return readFileSync(sightingsPath(home), "utf8").split("\n").map(parseJson).filter(isSighting);
  } catch {
    return [];
  }
}

export function addSightings(home: Home, sightings: readonly Sighting[]): void {
  // A home without reviews has nothing to lose, and a mere check must not fill it.
  if (!existsSync(home.logs)) return;
  // Each line begins with a break, so that a torn line cannot spoil the next.
  const lines = sightings.map((sighting) => `\n${JSON.stringify(sighting)}`);
  try {
    appendFileSync(sightingsPath(home), lines.join(""), { mode: PRIVATE_FILE });
  } catch {
    // In a home that is read-only or full, the repository is recognised anew each time.
  }
}
