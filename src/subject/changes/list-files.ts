// The scope "files": whole files and folders, inside a repository or not.

import { join } from "node:path";
import { invalidInput } from "../../api/error.ts";
import { phrase, scopeTerm } from "../../api/phrase.ts";
import { diskMode } from "../disk.ts";
import { withGitModes } from "../git/attributes.ts";
import { openRepository } from "../git/repository.ts";
import { type Omits, omittedByName } from "../omissions.ts";
import { secretsOfInnerRepositories } from "./inner-repositories.ts";
import type { CollectRequest, Listing } from "./listing.ts";
import { namedPaths, type Start } from "./place.ts";
import { walk } from "./walk.ts";

export async function listFiles(
  { target, pinned, config }: CollectRequest,
  start: Start,
  forbiddenIn: (root: string) => Omits,
): Promise<Listing> {
  const typedPaths = target.paths ?? [];
  if (typedPaths.length === 0) {
    throw invalidInput(phrase`No paths are named for ${scopeTerm("files")}.`, {
      kind: "name_files",
    });
  }
  const repository = await openRepository(start.folder).catch(() => null);
  const root = repository?.root ?? start.folder;
  const paths = namedPaths(target, { ...start, root });

  // A file that an earlier round had may have been deleted as a fix.
  const isNew = (at: number): boolean => !pinned?.target.paths?.includes(typedPaths[at] ?? "");
  const missing = paths.find((path, at) => isNew(at) && diskMode(join(root, path)) === null);
  if (missing !== undefined) {
    throw invalidInput(`${join(root, missing)} does not exist.`, {
      kind: "names_not_patterns",
      folder: start.folder,
    });
  }

  const found = walk(root, paths, omittedByName(forbiddenIn(root), config));
  const secrets = await secretsOfInnerRepositories(root, found.entries);
  const secretPaths = new Set(secrets.map(({ file }) => file));
  const readable = found.entries.filter(({ path }) => !secretPaths.has(path));
  const entries = await withGitModes(repository, readable);
  const origin = {
    root,
    repository: repository?.repository ?? null,
    branch: repository?.branch ?? null,
    base: null,
  };
  return {
    source: { target, ...start, origin, tip: null },
    repository,
    entries,
    selected: entries,
    omitted: [...found.omitted, ...secrets],
    outside: [],
    unmatched: [],
  };
}
