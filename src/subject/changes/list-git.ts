// The scopes that ask git what changed.

import { endsInWorkingTree, type Target } from "../../api/subject.ts";
import { dirtySubmodules } from "../git/elsewhere.ts";
import { refuseForeignTree } from "../git/foreign.ts";
import { ownEntries } from "../git/merge/own-entries.ts";
import { type Range, resolveRange } from "../git/range.ts";
import { openRepository } from "../git/repository.ts";
import { REASON } from "../omissions.ts";
import { isUnder, pathWithin } from "../paths.ts";
import { readSharedSettings } from "../shared-settings/read.ts";
import type { Source } from "../snapshot.ts";
import type { CollectRequest, Listed, Listing } from "./listing.ts";
import { namedPaths, selector, type Start } from "./place.ts";

export async function listGit({ target, pinned }: CollectRequest, start: Start): Promise<Listed> {
  const repository = await openRepository(start.folder);
  await refuseForeignTree(repository, start.folder);
  const { root, branch } = repository;
  const range = await resolveRange(repository, target, pinnedRange(pinned, root, target));
  const paths = namedPaths(target, { ...start, root });
  const selects = selector(paths);

  const [entries, dirty, shared] = await Promise.all([
    ownEntries(repository, target.scope, range),
    endsInWorkingTree(target) ? dirtySubmodules(repository, selects) : [],
    readSharedSettings(repository, range),
  ]);

  const changed = [...entries.map(({ path }) => path), ...dirty];
  const namesPaths = Boolean(target.paths?.length);
  const inside = start.confined && !namesPaths ? (pathWithin(root, start.folder) ?? "") : "";
  const origin = { root, repository: repository.repository, branch, base: range.base };
  const listing: Listing = {
    source: { target, ...start, origin, tip: range.tip, merged: range.merged },
    repository,
    entries,
    selected: entries.filter(({ path }) => selects(path)),
    omitted: dirty.map((path) => ({ file: `${path}/`, reason: REASON.dirtySubmodule })),
    outside: changed.filter((path) => !isUnder(inside, path)),
    unmatched: namesPaths ? paths.filter((path) => !changed.some(selector([path]))) : [],
  };
  const project = { root, repository: repository.repository, base: range.base, shared };
  return { listing, project };
}

/** The range of the last snapshot, if that was of the same worktree, scope and ref. */
function pinnedRange(pinned: Source | null, root: string, target: Target): Range | null {
  if (pinned?.origin.root !== root) return null;
  if (pinned.target.scope !== target.scope || pinned.target.ref !== target.ref) return null;
  return { base: pinned.origin.base, tip: pinned.tip, merged: pinned.merged };
}
