import { invalidInput } from "../../api/error.ts";
import { advice } from "../../api/hints.ts";
import type { ListedDecision } from "../../decisions/list.ts";
import { type Project, projectAround } from "../../subject/shared-settings/read.ts";

export async function currentProject(): Promise<Project> {
  const project = await projectAround(process.cwd());
  if (project) return project;
  throw invalidInput(
    `${process.cwd()} is not in a git worktree.`,
    advice("Standing decisions belong to a repository. Run the command inside it."),
  );
}

export function findDecision(listed: readonly ListedDecision[], typed: string): ListedDecision {
  const decision = listed.find(({ id }) => id.toLowerCase() === typed.trim().toLowerCase());
  if (decision) return decision;
  throw invalidInput(
    `This repository has no standing decision ${JSON.stringify(typed.slice(0, 80))}.`,
    advice("`clonst decisions` lists them."),
  );
}
