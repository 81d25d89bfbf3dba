// The scope `pr`: commits in Clonst's own copy of a repository, which has no files on disk.

import type { Origin, Target } from "../../api/subject.ts";
import { listEntries } from "../git/entries.ts";
import { openRepository } from "../git/repository.ts";
import type { Listing } from "./listing.ts";
import { selector } from "./place.ts";

export interface FetchedPull {
  origin: Required<Origin> & { repository: string };
  /** The target's paths, from the repository's top level. */
  paths: string[];
}

export async function listPull(target: Target, { origin, paths }: FetchedPull): Promise<Listing> {
  const repository = await openRepository(origin.root);
  const tip = origin.pull.head;
  const entries = await listEntries(repository, target.scope, { base: origin.base, tip });
  const selects = selector(paths);
  const changed = entries.map(({ path }) => path);
  return {
    source: { target, folder: origin.root, confined: false, origin, tip },
    repository,
    entries,
    selected: entries.filter(({ path }) => selects(path)),
    omitted: [],
    outside: [],
    unmatched: paths.filter((path) => path !== "" && !changed.some(selector([path]))),
  };
}
