// From a target to its changed files, unredacted.
// Snapshots and coverage both start here, so they cannot disagree.

import type { Entry } from "../git/entries.ts";
import { type Omits, REASON } from "../omissions.ts";
import { markNewlyDenied } from "../shared-settings/newly-denied.ts";
import type { Project } from "../shared-settings/read.ts";
import { sortEntries } from "./left-out.ts";
import { listTarget } from "./list-target.ts";
import type { CollectRequest, Listing } from "./listing.ts";
import { isRenamedSecret, type LostSecret, withoutMovedSecrets } from "./moved-secrets.ts";
import { type Change, readChanges, type Reader } from "./sides.ts";

export interface Collected extends Omit<Listing, "selected" | "repository"> {
  reader: Reader;
  /** Null outside git. Nothing may be sent while its settings have a fault. */
  project: Project | null;
  forbidden: Omits;
  changes: Change[];
  /** The lock files among `omitted` that a summary may stand for. They are not read yet. */
  locks: Entry[];
  /** The paths among `changes` whose text lacks the values that they took from a secret file. */
  masked: string[];
  warnings: string[];
}

export async function collect(request: CollectRequest): Promise<Collected> {
  const { recall, decode } = request;
  const { listing, project, config, ...denials } = await listTarget(request);
  const { forbidden } = denials;
  const { selected: _selected, repository, ...listed } = listing;
  const reader = { root: listing.source.origin.root, repository, recall, decode };
  const sorted = await sortEntries(listing, forbidden, { ...request, config });
  const { wanted, locks, warnings } = sorted;
  const omitted = [...listing.omitted, ...sorted.omitted];

  const [read, secrets] = await Promise.all([
    readWanted(reader, wanted),
    readLostSecrets(reader, listing.entries, forbidden),
  ]);
  const changes: Change[] = [];
  const masked: string[] = [];
  for (const change of read) {
    const reason = omittedByContent(change, secrets);
    if (reason) {
      omitted.push({ file: change.path, reason });
      continue;
    }
    const cleaned = withoutMovedSecrets(change, secrets);
    changes.push(cleaned.change);
    if (cleaned.change !== change) masked.push(change.path);
    warnings.push(...cleaned.warnings);
  }

  changes.sort((one, other) => (one.path < other.path ? -1 : 1));
  omitted.sort((one, other) => (one.file < other.file ? -1 : 1));
  const marked = markNewlyDenied(omitted, listing.entries, denials);
  return {
    ...listed,
    reader,
    project,
    forbidden,
    changes,
    locks,
    masked,
    omitted: marked,
    warnings,
  };
}

/** Joining the lines of a hand-written file must not take it out of the review. */
async function readWanted(reader: Reader, entries: readonly Entry[]): Promise<Change[]> {
  const changes = await readChanges(reader, entries);
  const wasJoined = ({ before, after }: Change): boolean =>
    before?.unfit === null && before.size > 0 && after?.unfit === REASON.minified;
  const joined = new Set(changes.filter(wasJoined).map(({ path }) => path));
  if (joined.size === 0) return changes;
  const again = entries.filter(({ path }) => joined.has(path));
  const shown = await readChanges({ ...reader, showsMinified: true }, again);
  return [...changes.filter(({ path }) => !joined.has(path)), ...shown];
}

function omittedByContent(change: Change, secrets: readonly LostSecret[]): string | null {
  const { before, after } = change;
  if (before?.unfit === REASON.encrypted) return REASON.encrypted;
  if (isRenamedSecret(change, secrets)) return REASON.renamedSecret;
  return (after ?? before)?.unfit ?? null;
}

async function readLostSecrets(
  reader: Reader,
  entries: readonly Entry[],
  forbidden: Omits,
): Promise<LostSecret[]> {
  const deleted = entries.filter(({ path, before, after }) => before && !after && forbidden(path));
  // A recalled text is redacted, so it would lack the very lines that are looked for.
  const changes = await readChanges({ ...reader, recall: undefined }, deleted);
  return changes.flatMap(({ path, before }) => (before ? { path, side: before } : []));
}
