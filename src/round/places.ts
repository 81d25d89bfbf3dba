// Looks for the code of a review's open points in the snapshot of a new attempt.

import type { Anchor } from "../api/subject.ts";
import type { Places } from "../ledger/places.ts";
import type { Attempt, Review } from "../ledger/state.ts";
import { type Blobs, unlessMissing } from "../store/blobs.ts";
import { followAnchor } from "../subject/quotes/follow.ts";
import { loadSnapshot, type Snapshot } from "../subject/snapshot.ts";

/** `alsoClosed` names the closed points that this attempt may open again. */
export function placesIn(
  attempt: Attempt,
  { review, blobs }: { review: Review; blobs: Blobs },
  alsoClosed: ReadonlySet<string> = new Set(),
): Places {
  const places = new Map<string, Anchor>();
  const points = [...review.findings, ...review.minorDefects].filter(
    ({ id, status, line }) => line !== null && (status === "open" || alsoClosed.has(id)),
  );
  if (points.length === 0) return places;

  const load = (key: string): Snapshot | null => unlessMissing(() => loadSnapshot(blobs, key));
  const later = load(attempt.snapshot.key);
  if (!later) return places;
  const keys = new Set(review.rounds.map((round) => round.attempt.snapshot.key).toReversed());
  const loaded = new Map<string, Snapshot | null>();
  // Most points are found in the latest round, so an older one is loaded only when its turn comes.
  function* earlier(): Generator<Snapshot> {
    for (const key of keys) {
      const snapshot = loaded.get(key) ?? load(key);
      loaded.set(key, snapshot);
      if (snapshot) yield snapshot;
    }
  }
  for (const point of points) {
    const place = followAnchor(point, { earlier: earlier(), later, blobs });
    if (place) places.set(point.id, place);
  }
  return places;
}

const foundForPrompts = new WeakMap<Attempt, Places>();

/** An attempt in parts builds many prompts, and the places are the same for all of them. */
export function placesForPrompts(attempt: Attempt, review: Review, blobs: Blobs): Places {
  const places = foundForPrompts.get(attempt) ?? placesIn(attempt, { review, blobs });
  foundForPrompts.set(attempt, places);
  return places;
}

/** The ids that the attempt's answers uphold or repeat. */
export function namedAgainIn({ turns }: Attempt): Set<string> {
  const readings = turns.flatMap(({ end }) => end?.reading ?? []);
  const upheld = readings.flatMap(({ rulings }) =>
    rulings.filter(({ ruling }) => ruling === "upheld").map(({ id }) => id),
  );
  const repeated = readings
    .flatMap((reading) => [...reading.required_changes, ...reading.minor_defects])
    .flatMap(({ repeats }) => repeats ?? []);
  return new Set([...upheld, ...repeated]);
}
