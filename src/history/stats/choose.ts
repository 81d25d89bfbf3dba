// Chooses past reviews by their time and their project.

import { identifyRepository } from "../../approvals/repository/identify.ts";
import type { Home } from "../../store/home.ts";
import { locateRepository } from "../../subject/git/repository.ts";
import { pathWithin, realPathOrNull } from "../../subject/paths.ts";
import { allSummaries, type Summaries } from "./summaries.ts";
import type { ReviewSummary } from "./summary.ts";

export interface Filters {
  /** A review counts whole where anything happened in it since then. */
  since?: Date | undefined;
  /** Any folder of the project. */
  projectFolder?: string | undefined;
}

/** A repository's reviews count from all its worktrees. Any other review goes by its folder. */
async function projectTest(home: Home, cwd: string): Promise<(review: ReviewSummary) => boolean> {
  const location = await locateRepository(cwd);
  const known = location && (await identifyRepository(home, location));
  const root = location?.root ?? realPathOrNull(cwd) ?? cwd;
  return ({ repository, startedAt, folder }) => {
    if (known && repository) return known.wasAt(repository, startedAt);
    return pathWithin(root, realPathOrNull(folder) ?? folder) !== null;
  };
}

export async function chosenSummaries(home: Home, filters: Filters): Promise<Summaries> {
  const { since, projectFolder } = filters;
  const { reviews, unreadable } = allSummaries(home);
  const recent = reviews.filter(({ updatedAt }) => !since || new Date(updatedAt) >= since);
  if (projectFolder === undefined) return { reviews: recent, unreadable };
  return { reviews: recent.filter(await projectTest(home, projectFolder)), unreadable };
}
