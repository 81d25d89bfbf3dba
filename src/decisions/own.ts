// Finds the user's own decisions for a repository, wherever its folder now is.

import { identifyRepository } from "../approvals/repository/identify.ts";
import type { Worktree } from "../approvals/repository/known.ts";
import {
  hasEverRemembered,
  NO_OWN_DECISIONS,
  type OwnDecisions,
  readOwnDecisions,
} from "../store/decisions.ts";
import type { Home } from "../store/home.ts";

export async function repositoryIdOf(home: Home, project: Worktree): Promise<string> {
  const { id } = await identifyRepository(home, project);
  return id;
}

export async function ownDecisionsIn(home: Home, project: Worktree): Promise<OwnDecisions> {
  if (!hasEverRemembered(home)) return NO_OWN_DECISIONS;
  return readOwnDecisions(home, await repositoryIdOf(home, project));
}
