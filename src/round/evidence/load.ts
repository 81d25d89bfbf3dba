// Reads what a report shows of the code from a review's stored snapshots, whose texts are redacted.

import { codeOf } from "../../api/error.ts";
import type { Review } from "../../ledger/state.ts";
import { type Evidence, type FileChange, NO_EVIDENCE } from "../../report/evidence.ts";
import { type Blobs, openBlobs, unlessMissing } from "../../store/blobs.ts";
import type { Home } from "../../store/home.ts";
import { differ } from "../../subject/render/hunks.ts";
import { loadSnapshot, type Snapshot } from "../../subject/snapshot.ts";
import { changedTexts, reviewedFiles } from "./changed-texts.ts";
import { fileChange } from "./file-change.ts";
import { fixesIn } from "./fixes.ts";

export interface Extent {
  /** How many characters of differences the whole report may hold. */
  characters: number;
  /** Whether the first round shows the change as it was submitted. */
  withFirstRound: boolean;
}

export const EXTENTS = {
  /** It is written after every round, and git has the change itself. */
  markdown: { characters: 60_000, withFirstRound: false },
  terminal: { characters: 0, withFirstRound: false },
  html: { characters: 400_000, withFirstRound: true },
} satisfies Record<string, Extent>;

type SnapshotsByRound = ReadonlyMap<number, Snapshot | null>;

function changesByRound(
  snapshots: SnapshotsByRound,
  blobs: Blobs,
  { characters, withFirstRound }: Extent,
): Evidence["changes"] {
  const budget = { characters, diff: differ() };
  const changes = new Map<number, FileChange[]>();
  // The latest fixes matter most, so they are served first.
  for (const [round, later] of [...snapshots].toReversed()) {
    const isFirst = !snapshots.has(round - 1);
    const earlier = snapshots.get(round - 1) ?? null;
    const canCompare = isFirst ? withFirstRound : earlier !== null;
    if (!later || !canCompare) continue;
    const files = changedTexts(earlier, later).map((text) => fileChange(text, blobs, budget));
    changes.set(round, files);
  }
  return changes;
}

function readEvidence(review: Review, blobs: Blobs, extent: Extent): Evidence {
  const load = (key: string): Snapshot | null => unlessMissing(() => loadSnapshot(blobs, key));
  const snapshots = new Map(
    review.rounds.map(({ number, attempt }) => [number, load(attempt.snapshot.key)]),
  );
  const unanswered = review.rounds.length === 0 ? review.lastAttempt : null;
  const latest = unanswered ? load(unanswered.snapshot.key) : [...snapshots.values()].at(-1);
  return {
    files: latest ? reviewedFiles(latest) : null,
    changes: changesByRound(snapshots, blobs, extent),
    fixes: fixesIn(review, snapshots, blobs),
  };
}

export function loadEvidence(home: Home, review: Review, extent: Extent): Evidence {
  try {
    return readEvidence(review, openBlobs(home, review.threadId), extent);
  } catch (error) {
    // Stored texts that cannot be read must not cost the user the rest of the report.
    if (codeOf(error)) return NO_EVIDENCE;
    throw error;
  }
}
