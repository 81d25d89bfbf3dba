// Whether the project is open in a round, and how each reviewer reads it.

import { join } from "node:path";
import { asSentence } from "../api/error.ts";
import type { Origin } from "../api/subject.ts";
import type { Access, Settings } from "../ledger/events.ts";
import type { Attempt } from "../ledger/state.ts";
import type { ShellProject } from "../reviewers/provider.ts";
import { providerFor } from "../reviewers/table.ts";
import type { Config } from "../settings/schema.ts";
import { isSecretReason } from "../subject/omissions.ts";
import { configIn, type Workspace } from "./workspace.ts";

export const NEVER_OPEN_WARNING =
  'The project stays closed, because open_project is "never" in config.json.';

/** The folder that reviewers may look into. `origin` is where the target was read, if there is one. */
export function openProject(
  settings: Settings,
  origin: Origin | null,
  config: Config,
): string | null {
  if (config.open_project === "never") return null;
  // A stranger wrote a pull request, and could talk a reviewer into reading the user's own files.
  if (origin?.pull) return settings.project_closed ? null : origin.root;
  if (settings.project_path !== null) return settings.project_path;
  if (config.open_project !== "always" || settings.project_closed) return null;
  // A file outside any repository has no project. Its folder may be the user's home.
  return origin?.repository ? origin.root : null;
}

/** The user may have closed every project since an interrupted attempt began. */
export const projectOf = (attempt: Attempt, config: Config): string | null =>
  config.open_project === "never" ? null : attempt.settings.project_path;

export interface TurnAccess {
  access: Access;
  /** Why the reviewer does not get the shell that the user asked for. It is said once in a review. */
  warning: string | null;
}

/** The absolute paths of the files that the subject leaves out as secret, whole or in part. */
export function withheldIn({ snapshot }: Attempt): string[] {
  const root = snapshot.origin?.root;
  if (root === undefined) return [];
  const secrets = snapshot.omitted.filter(({ reason }) => isSecretReason(reason));
  const files = [...secrets.map(({ file }) => file), ...(snapshot.masked ?? [])];
  return files.map((file) => join(root, file));
}

const wasDeniedShell = ({ turns }: Attempt, reviewer: string): boolean =>
  turns.some((turn) => turn.reviewer === reviewer && turn.access_warning);

/** Null where the reviewer's own tools can be confined to this project. */
async function reasonAgainstShell(
  reviewer: string,
  project: ShellProject,
  signal: AbortSignal | undefined,
): Promise<string | null> {
  const provider = await providerFor(reviewer, project.config);
  const outcome = `${reviewer} cannot be given a shell safely, so it reads the project through look-ups.`;
  if (!provider.readsProject) return outcome;
  const failure = await provider.whyShellIsUnsafe?.(project, signal);
  return failure ? `${outcome} ${asSentence(failure.message)} \`clonst doctor\` has advice.` : null;
}

export async function accessFor(
  space: Workspace,
  attempt: Attempt,
  reviewer: string,
  signal?: AbortSignal,
): Promise<TurnAccess> {
  const { home, journal } = space;
  const config = configIn(space, attempt);
  const projectPath = projectOf(attempt, config);
  if (projectPath === null) return { access: "closed", warning: null };
  const lookUps: TurnAccess = { access: "look_ups", warning: null };
  if (config.project_reads !== "shell" || attempt.snapshot.origin?.pull) return lookUps;
  // A reviewer that began the round with look-ups goes on with them.
  const ownTurns = attempt.turns.filter((turn) => turn.reviewer === reviewer);
  if (ownTurns.some(({ access }) => access === "look_ups")) return lookUps;

  const project = { projectPath, withheld: withheldIn(attempt), config, home };
  const reason = await reasonAgainstShell(reviewer, project, signal);
  if (reason === null) return { access: "shell", warning: null };
  const wasTold = journal.found?.rounds.some((round) => wasDeniedShell(round.attempt, reviewer));
  return wasTold ? lookUps : { ...lookUps, warning: reason };
}
