// Lists a target, under the user's settings and those that its repository shares.

import { invalidInput } from "../../api/error.ts";
import { phrase, scopeTerm } from "../../api/phrase.ts";
import type { Config } from "../../settings/schema.ts";
import { NOTHING_SHARED, withDenials, withShared } from "../../settings/shared/resolve.ts";
import { forbiddenUnder, type Omits } from "../omissions.ts";
import { realPathOrNull } from "../paths.ts";
import { projectAround, readSharedSettings } from "../shared-settings/read.ts";
import { listFiles } from "./list-files.ts";
import { listGit } from "./list-git.ts";
import { type FetchedPull, listPull } from "./list-pull.ts";
import type { CollectRequest, Listed } from "./listing.ts";
import { type Start, startOf } from "./place.ts";

interface ListedTarget extends Listed {
  /** With what the repository shares. */
  config: Config;
  forbidden: Omits;
  /** Without the patterns that the base does not hold yet. */
  forbiddenInBase: Omits;
}

/** The settings come first here, so that the walk does not enter a folder which they leave out. */
async function listWholeFiles(
  request: CollectRequest,
  start: Start,
  otherRoots: readonly string[],
): Promise<Listed> {
  const project = await projectAround(start.folder);
  const config = withShared(request.config, project?.shared ?? NOTHING_SHARED);
  const forbiddenIn = (root: string): Omits => forbiddenUnder(root, config, otherRoots);
  return { listing: await listFiles({ ...request, config }, start, forbiddenIn), project };
}

/** Only the branch that it goes into counts. With a pattern of its own, a stranger could hide a file. */
async function listPullRequest(request: CollectRequest, pull: FetchedPull): Promise<ListedTarget> {
  const listing = await listPull(request.target, pull);
  const { root, repository } = pull.origin;
  const base = pull.origin.pull.base_tip;
  const shared = await readSharedSettings({ root }, { base, tip: null });
  const config = withShared(request.config, shared);
  const forbidden = forbiddenUnder(root, config);
  const project = { root, repository, base, shared };
  return { listing, project, config, forbidden, forbiddenInBase: forbidden };
}

export async function listTarget(request: CollectRequest): Promise<ListedTarget> {
  const { target, projectPath, cwd } = request;
  if (request.pull) return listPullRequest(request, request.pull);
  if (target.ref && target.scope !== "branch" && target.scope !== "commit") {
    throw invalidInput(phrase`A ref cannot go with ${scopeTerm(target.scope)}.`, {
      kind: "drop_ref",
    });
  }
  const start = startOf(request);
  const otherRoots = [start.folder, projectPath, cwd]
    .map((folder) => (folder ? realPathOrNull(folder) : null))
    .filter((folder) => folder !== null);
  const listed =
    target.scope === "files"
      ? await listWholeFiles(request, start, otherRoots)
      : await listGit(request, start);

  const { root } = listed.listing.source.origin;
  const shared = listed.project?.shared ?? NOTHING_SHARED;
  const config = withShared(request.config, shared);
  const configInBase = withDenials(request.config, shared.denyRead.agreed);
  return {
    ...listed,
    config,
    forbidden: forbiddenUnder(root, config, otherRoots),
    forbiddenInBase: forbiddenUnder(root, configInBase, otherRoots),
  };
}
