// From a target to its changed files, unredacted.
// Snapshots and coverage both start here, so they cannot disagree.

import { invalidInput } from "../../api/error.ts";
import { phrase, scopeTerm } from "../../api/phrase.ts";
import type { Omission } from "../../api/subject.ts";
import { MODE } from "../disk.ts";
import { encryptedPaths } from "../git/attributes.ts";
import type { Entry } from "../git/entries.ts";
import { forbiddenUnder, type Omits, omittedByName, REASON } from "../omissions.ts";
import { realPathOrNull } from "../paths.ts";
import { listFiles } from "./list-files.ts";
import { listGit } from "./list-git.ts";
import type { CollectRequest, Listing } from "./listing.ts";
import { isRenamedSecret, type LostSecret, withoutMovedSecrets } from "./moved-secrets.ts";
import { startOf } from "./place.ts";
import { type Change, readChanges, type Reader } from "./sides.ts";

export interface Collected extends Omit<Listing, "selected" | "repository"> {
  reader: Reader;
  forbidden: Omits;
  changes: Change[];
  warnings: string[];
}

export async function collect(request: CollectRequest): Promise<Collected> {
  const { config, recall, decode } = request;
  const { listing, forbidden } = await list(request);
  const { selected, repository, ...listed } = listing;
  const reader = { root: listing.source.origin.root, repository, recall, decode };
  const omitted: Omission[] = [...listing.omitted];

  const byName = omittedByName(forbidden, config);
  const encrypted = await encryptedPaths(repository, selected);
  const wanted: Entry[] = [];
  for (const entry of selected) {
    const reason = omittedUnread(entry, byName, encrypted);
    if (reason) omitted.push({ file: entry.path, reason });
    else wanted.push(entry);
  }

  const [read, secrets] = await Promise.all([
    readChanges(reader, wanted),
    readLostSecrets(reader, listing.entries, forbidden),
  ]);
  const changes: Change[] = [];
  const warnings: string[] = [];
  for (const change of read) {
    const reason = omittedByContent(change, secrets);
    if (reason) {
      omitted.push({ file: change.path, reason });
      continue;
    }
    const cleaned = withoutMovedSecrets(change, secrets);
    changes.push(cleaned.change);
    warnings.push(...cleaned.warnings);
  }

  changes.sort((one, other) => (one.path < other.path ? -1 : 1));
  omitted.sort((one, other) => (one.file < other.file ? -1 : 1));
  return { ...listed, reader, forbidden, changes, omitted, warnings };
}

async function list(request: CollectRequest): Promise<{ listing: Listing; forbidden: Omits }> {
  const { target, config, projectPath, cwd } = request;
  if (target.ref && target.scope !== "branch" && target.scope !== "commit") {
    throw invalidInput(phrase`A ref cannot go with ${scopeTerm(target.scope)}.`, {
      kind: "drop_ref",
    });
  }
  const start = startOf(request);
  const otherRoots = [start.folder, projectPath, cwd]
    .map((folder) => (folder ? realPathOrNull(folder) : null))
    .filter((folder) => folder !== null);
  const forbiddenIn = (root: string): Omits => forbiddenUnder(root, config, otherRoots);
  const listing =
    target.scope === "files"
      ? await listFiles(request, start, forbiddenIn)
      : await listGit(request, start);
  return { listing, forbidden: forbiddenIn(listing.source.origin.root) };
}

function omittedUnread(entry: Entry, byName: Omits, encrypted: Set<string>): string | null {
  const { path, before, after, unmerged } = entry;
  if (unmerged) return REASON.unmerged;
  if (encrypted.has(path)) return REASON.encrypted;
  const isSubmodule = [before, after].every((side) => !side || side.mode === MODE.submodule);
  return byName(isSubmodule ? `${path}/` : path);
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
