// What the reviewers of parts found out in earlier rounds, and is no longer true.

import type { Outdated } from "../../ledger/admission/submission.ts";
import type { Review } from "../../ledger/state.ts";
import { type Blobs, unlessMissing } from "../../store/blobs.ts";
import type { LookUpScope } from "../../subject/look-ups/scope.ts";
import { filesChangedBetween } from "../../subject/parts/part-text.ts";
import { loadSnapshot, type Snapshot, type Version } from "../../subject/snapshot.ts";
import { sha256 } from "../../text/hash.ts";

interface Rounds {
  earlier: Snapshot;
  snapshot: Snapshot;
  blobs: Blobs;
}

/** Empty for a file that does not exist, and for a text that is no longer stored. */
function textOf(version: Version | null | undefined, blobs: Blobs): string {
  if (!version) return "";
  return unlessMissing(() => blobs.get(version.blob)) ?? "";
}

/** A file that is in only one of the two snapshots is, in the other, as the base has it. */
function textsOf(path: string, rounds: Rounds): { before: string; after: string } {
  const inEarlier = rounds.earlier.files.find((file) => file.path === path);
  const inLater = rounds.snapshot.files.find((file) => file.path === path);
  const before = inEarlier ? inEarlier.after : inLater?.before;
  const after = inLater ? inLater.after : inEarlier?.before;
  return { before: textOf(before, rounds.blobs), after: textOf(after, rounds.blobs) };
}

const countIn = (text: string, wanted: string): number => text.split(wanted).length - 1;

/** "Nobody calls this" rests on a search that showed no file, so the search itself must be checked. */
function searchesWithOtherMatches(
  review: Review,
  changedFiles: readonly string[],
  rounds: Rounds,
): string[] {
  const requests = review.turns.flatMap(({ end }) => end?.reading?.look_up ?? []);
  const searches = [...new Set(requests.flatMap(({ search }) => search || []))];
  if (searches.length === 0) return [];
  return changedFiles.flatMap((path) => {
    const { before, after } = textsOf(path, rounds);
    return searches.filter((search) => countIn(before, search) !== countIn(after, search));
  });
}

/** Each file outside the subject, as the reviewers last saw it or were told that it had changed. */
function knownHashes({ rounds, turns }: Review): Map<string, string> {
  const records = rounds.flatMap(({ number, attempt }) => [
    attempt.changed_outside,
    ...turns.filter(({ round }) => round === number).map(({ lookedUp }) => lookedUp?.outside),
  ]);
  return new Map(records.flatMap((hashes) => Object.entries(hashes ?? {})));
}

/** No snapshot holds a file outside the subject, so it is read again. */
async function changedOutside(review: Review, scope: LookUpScope): Promise<Outdated["outside"]> {
  const known = knownHashes(review);
  if (known.size === 0) return {};
  const { ReadableFiles } = await import("../../subject/look-ups/readable-files.ts");
  const files = await ReadableFiles.open(scope);
  const changed = new Map<string, string>();
  for (const [name, knownHash] of known) {
    if (files.isInSubject(name)) continue;
    if (!files.has(name)) await files.addDependency(name);
    const file = await files.readOne(name);
    const hash = sha256(file?.text ?? "");
    if (hash !== knownHash) changed.set(name, hash);
  }
  return Object.fromEntries(changed);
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
