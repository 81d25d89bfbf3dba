// How to search for the reviews of a project that may have moved.

import { dirname, join, relative } from "node:path";
import type { Home } from "../../store/home.ts";
import type { Whereabouts } from "../../store/recent.ts";
import type { Location } from "../../subject/git/repository.ts";
import { identifyRepository } from "./identify.ts";

/** The repository and the folder, each with the paths that it had before. */
export async function whereaboutsOf(
  home: Home,
  folder: string,
  location: Location | null,
): Promise<Whereabouts> {
  if (!location) return { folder };
  const { paths } = await identifyRepository(home, location);
  const inWorktree = relative(location.root, folder);
  const earlierFolders = paths.slice(1).map((path) => join(dirname(path), inWorktree));
  return { repository: paths, folder: [folder, ...earlierFolders] };
}
