// What gives way where a subject is over its limit: first the text of deleted files, then lock files.

import { counted } from "../../text/counted.ts";
import { listSome } from "../../text/list.ts";
import type { Change } from "../changes/sides.ts";
import { showPath } from "../paths.ts";
import { bytesOver, leastBytesOf, type Subject } from "../size.ts";
import { isLockSummary } from "./form.ts";

interface Room {
  changes: readonly Change[];
  warnings: string[];
}

const namesOf = (changes: Iterable<Change>): string =>
  listSome(Array.from(changes, ({ path }) => showPath(path)));

const isDeletedText = (change: Change): boolean =>
  change.after === null && Boolean(change.before?.text) && !isLockSummary(change);

const byNameOnly = (change: Change): Change => ({
  ...change,
  before: change.before && { ...change.before, form: "name_only" },
});

/** The fewest of `candidates` that save `wanted` bytes, or else all that save anything. */
function largestSavers(
  candidates: readonly Change[],
  savingOf: (change: Change) => number,
  wanted: number,
): { chosen: Set<Change>; saved: number } {
  const savings = candidates.map((change) => ({ change, bytes: savingOf(change) }));
  const chosen = new Set<Change>();
  let saved = 0;
  for (const { change, bytes } of savings.sort((one, other) => other.bytes - one.bytes)) {
    if (saved >= wanted || bytes <= 0) break;
    chosen.add(change);
    saved += bytes;
  }
  return { chosen, saved };
}

export function makeRoom(
  subject: Subject,
  { limit, split }: { limit: number; split: boolean },
): Room {
  const deleted = subject.changes.filter(isDeletedText);
  const locks = subject.changes.filter(isLockSummary);
  const excess = deleted.length + locks.length > 0 ? bytesOver(subject, limit) : 0;
  const savingByName = (change: Change): number =>
    leastBytesOf(change) - leastBytesOf(byNameOnly(change));
  // Saving just enough would fill the subject with deleted text, and leave the edits no context.
  const named = largestSavers(deleted, savingByName, excess > 0 ? excess + limit / 2 : 0);
  let changes = subject.changes.map((change) =>
    named.chosen.has(change) ? byNameOnly(change) : change,
  );
  const warnings: string[] = [];
  const toFit = `To fit max_subject_bytes (${limit}),`;
  if (named.chosen.size > 0) {
    const files = counted(named.chosen.size, "deleted file");
    warnings.push(
      `${toFit} the reviewer got only the name and size of ${files}, and could look up the text: ${namesOf(named.chosen)}.`,
    );
  }

  const stillOver = excess - named.saved;
  // A lock file must not be the reason why the code beside it is refused.
  const dropped = largestSavers(split ? [] : locks, leastBytesOf, stillOver);
  if (
    dropped.chosen.size > 0 &&
    dropped.saved >= stillOver &&
    dropped.chosen.size < changes.length
  ) {
    changes = changes.filter((change) => !dropped.chosen.has(change));
    warnings.push(
      `${toFit} no summary was sent of ${namesOf(dropped.chosen)}. A review in parts has room for it.`,
    );
  }
  return { changes, warnings };
}
