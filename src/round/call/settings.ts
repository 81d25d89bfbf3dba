// The settings of a call: those that its review remembers, with those that the call names.

import { ClonstError, invalidInput } from "../../api/error.ts";
import type { Hint } from "../../api/hints.ts";
import { argumentTerm, phrase } from "../../api/phrase.ts";
import type { ReviewRequest } from "../../api/request.ts";
import { movedSettings } from "../../approvals/repository/follow.ts";
import type { Move } from "../../approvals/repository/moves.ts";
import type { Settings } from "../../ledger/events.ts";
import { NO_SETTINGS } from "../../ledger/state.ts";
import { storeContent } from "../../subject/content.ts";
import { namedSettings, projectFolder } from "../remembered-settings.ts";
import type { Workspace } from "../workspace.ts";

export interface Place {
  cwd: string;
  /** Which of the review's folders have moved since its last round. */
  moves: Move[];
}

export async function settingsFor(
  { journal, config, blobs }: Workspace,
  request: ReviewRequest,
  { cwd, moves }: Place,
  warnings: string[],
): Promise<Settings> {
  const { content } = request;
  const remembered = movedSettings(moves, journal.found?.settings ?? NO_SETTINGS);
  const settings = { ...remembered, ...namedSettings(request, cwd) };
  if (settings.project_path !== null) projectFolder(settings.project_path);
  if (content?.trim()) {
    const stored = await storeContent(content, config, blobs);
    warnings.push(...stored.warnings);
    return { ...settings, content: stored.content };
  }
  if (content !== undefined) settings.content = null;
  if (settings.content || settings.target) return settings;
  const hint: Hint = { kind: "name_subject" };
  if (content === undefined) throw invalidInput("There is no subject to review.", hint);
  throw new ClonstError("nothing_to_review", phrase`${argumentTerm("content")} is empty.`, {
    hint,
  });
}
