// After `mv .env notes.txt`, no name says that notes.txt is a secret. The snapshot omits such a
// file only where it reads it, and a look-up can reach files that the snapshot did not read.

import { carries } from "../changes/moved-secrets.ts";
import { readChanges, type Side } from "../changes/sides.ts";
import { MODE } from "../disk.ts";
import { listEntries } from "../git/entries.ts";
import { openRepository } from "../git/repository.ts";
import { isSecretReason, type Omits } from "../omissions.ts";
import type { Snapshot } from "../snapshot.ts";

export type CarriesSecret = (text: string) => boolean;

/**
 * A snapshot that covers the whole tree names each secret file that changed, which spares asking
 * git again.
 */
function showsThatNoSecretChanged({ source, omitted }: Snapshot, root: string): boolean {
  if (source?.origin.root !== root) return false;
  if (source.target.scope === "files" || source.target.paths?.length) return false;
  if (source.confined && source.folder !== root) return false;
  return !omitted.some(({ reason }) => isSecretReason(reason));
}

async function removedSecrets(root: string, snapshot: Snapshot, forbidden: Omits): Promise<Side[]> {
  if (showsThatNoSecretChanged(snapshot, root)) return [];
  const reviewed = snapshot.source?.origin.root === root ? snapshot.source : null;
  const repository = await openRepository(root).catch(() => null);
  if (repository?.root !== root) return [];
  const range = { base: reviewed?.origin.base ?? repository.head, tip: reviewed?.tip ?? null };
  const scope = reviewed?.target.scope === "staged" ? "staged" : "uncommitted";
  const entries = await listEntries(repository, scope, range);
  const removed = entries.filter(({ path, before, after }) => before && !after && forbidden(path));
  const changes = await readChanges({ root, repository }, removed);
  return changes.flatMap(({ before }) => before ?? []);
}

/** Tests whether a text holds most of a secret file that has gone from the tree at `root`. */
export async function movedSecretTest(
  root: string,
  snapshot: Snapshot,
  forbidden: Omits,
): Promise<CarriesSecret> {
  const secrets = await removedSecrets(root, snapshot, forbidden);
  return (text) => {
    const after = { mode: MODE.file, oid: null, hash: "", size: text.length, text, unfit: null };
    const change = { path: "", renamedFrom: null, before: null, after };
    return secrets.some((secret) => carries(change, secret));
  };
}
