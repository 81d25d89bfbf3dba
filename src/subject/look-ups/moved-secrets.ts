// After `mv .env notes.txt`, no name says that notes.txt is a secret. The snapshot omits such a file where the target
// selects it. This finds the ones that the target does not select.
import { carries } from "../changes/renames.ts";
import { readChanges, type Side } from "../changes/sides.ts";
import { MODE } from "../disk.ts";
import { listEntries } from "../git/entries.ts";
import { openRepository } from "../git/repository.ts";
import type { Omits } from "../omissions.ts";
import type { Source } from "../snapshot.ts";

export type CarriesSecret = (text: string) => boolean;

function selectsEveryChange(source: Source, root: string): boolean {
  if (source.target.scope === "files" || source.target.paths?.length) return false;
  return !source.confined || source.folder === root;
}

async function removedSecrets(
  root: string,
  source: Source | null,
  forbidden: Omits,
): Promise<Side[]> {
  const reviewed = source?.origin.root === root ? source : null;
  if (reviewed && selectsEveryChange(reviewed, root)) return [];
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
  source: Source | null,
  forbidden: Omits,
): Promise<CarriesSecret> {
  const secrets = await removedSecrets(root, source, forbidden);
  return (text) => {
    const after = { mode: MODE.file, oid: null, hash: "", size: text.length, text, unfit: null };
    const change = { path: "", renamedFrom: null, before: null, after };
    return secrets.some((secret) => carries(change, secret));
  };
}
