// Whether the project is open in a round, and how each reviewer reads it.

import type { Origin } from "../api/subject.ts";
import type { Access, Settings } from "../ledger/events.ts";
import type { Attempt } from "../ledger/state.ts";
import { providerFor } from "../reviewers/table.ts";
import type { Config } from "../settings/schema.ts";
import type { Workspace } from "./workspace.ts";

export const NEVER_OPEN_WARNING =
  'The project stays closed, because open_project is "never" in config.json.';

/** The folder that reviewers may look into. `origin` is where the target was read, if there is one. */
export function openProject(
  settings: Settings,
  origin: Origin | null,
  config: Config,
): string | null {
  if (config.open_project === "never") return null;
  if (settings.project_path !== null) return settings.project_path;
  if (config.open_project !== "always" || settings.project_closed) return null;
  // A file outside any repository has no project. Its folder may be the user's home.
  return origin?.repository ? origin.root : null;
}

export interface TurnAccess {
  access: Access;
  /** Why the reviewer does not get the shell that the user asked for. */
  warning: string | null;
}

export async function accessFor(
  { config }: Workspace,
  attempt: Attempt,
  reviewer: string,
): Promise<TurnAccess> {
  if (attempt.settings.project_path === null) return { access: "closed", warning: null };
  if (config.project_reads !== "shell") return { access: "look_ups", warning: null };
  const provider = await providerFor(reviewer, config);
  if (provider.readsProject) return { access: "shell", warning: null };
  const warning = `${reviewer} cannot be given a shell safely, so it reads the project through look-ups.`;
  return { access: "look_ups", warning };
}
