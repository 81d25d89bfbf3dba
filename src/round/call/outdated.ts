// What the reviewers of parts found out in earlier rounds, and is no longer true.

import type { Outdated } from "../../ledger/admission/submission.ts";
import type { Review } from "../../ledger/state.ts";
import { type Blobs, unlessMissing } from "../../store/blobs.ts";
import type { LookUpScope } from "../../subject/look-ups/scope.ts";
import { filesChangedBetween } from "../../subject/parts/part-text.ts";
import { loadSnapshot, type Snapshot } from "../../subject/snapshot.ts";
import { sha256 } from "../../text/hash.ts";

/** A file that only `other` holds is as the base has it. */
function textOf(path: string, snapshot: Snapshot, other: Snapshot, blobs: Blobs): string {
  const file = snapshot.files.find((each) => each.path === path);
  const version = file ? file.after : other.files.find((each) => each.path === path)?.before;
  return (version && unlessMissing(() => blobs.get(version.blob))) ?? "";
}

const countIn = (text: string, wanted: string): number => text.split(wanted).length - 1;

/** "Nobody calls this" rests on a search that showed no file, so the search itself must be checked. */
function searchesWithOtherMatches(
  review: Review,
  changedFiles: readonly string[],
  { earlier, snapshot, blobs }: { earlier: Snapshot; snapshot: Snapshot; blobs: Blobs },
): string[] {
  const requests = review.turns.flatMap(({ end }) => end?.reading?.look_up ?? []);
  const searches = [...new Set(requests.flatMap(({ search }) => search || []))];
  if (searches.length === 0) return [];
  return changedFiles.flatMap((path) => {
    const before = textOf(path, earlier, snapshot, blobs);
    const after = textOf(path, snapshot, earlier, blobs);
    return searches.filter((search) => countIn(before, search) !== countIn(after, search));
  });
}

/** No snapshot holds a file outside the subject, so it is read again. */
async function changedOutside(review: Review, scope: LookUpScope): Promise<string[]> {
  const lastSeen = new Map(
    review.turns.flatMap(({ lookedUp }) => Object.entries(lookedUp?.outside ?? {})),
  );
  if (lastSeen.size === 0) return [];
  const { ReadableFiles } = await import("../../subject/look-ups/readable-files.ts");
  const files = await ReadableFiles.open(scope);
  const changed: string[] = [];
  for (const [name, hash] of lastSeen) {
    if (files.isInSubject(name)) continue;
    if (!files.has(name)) await files.addDependency(name);
    const file = await files.readOne(name);
    if (file === null || sha256(file.text) !== hash) changed.push(name);
  }
  return changed;
}

/** Undefined for a first round, and for a subject that is reviewed whole. */
export async function outdatedSinceLastRound(
  review: Review | null,
  scope: LookUpScope,
): Promise<Outdated | undefined> {
  const { snapshot, blobs } = scope;
  const key = review?.rounds.at(-1)?.attempt.snapshot.key;
  if (!review || key === undefined || !snapshot.parts) return undefined;
  const earlier = unlessMissing(() => loadSnapshot(blobs, key));
  const outside = await changedOutside(review, scope);
  if (!earlier) return { files: snapshot.files.map(({ path }) => path), outside, searches: [] };

  const files = filesChangedBetween(earlier, snapshot);
  const searches = searchesWithOtherMatches(review, files, { earlier, snapshot, blobs });
  return { files, outside, searches };
}
