// What a call changes of the settings that its review remembers.

import { realpathSync, statSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { invalidInput } from "../api/error.ts";
import { advice, type Hint } from "../api/hints.ts";
import { argumentTerm, phrase } from "../api/phrase.ts";
import type { ReviewRequest } from "../api/request.ts";
import type { Target } from "../api/subject.ts";
import type { Settings } from "../ledger/events.ts";
import { expandTilde } from "../store/home.ts";
import { threadIdOf } from "../store/journal.ts";
import { resolveLanguage } from "../text/language.ts";

export function projectFolder(typed: string): string {
  const path = expandTilde(typed);
  const name = argumentTerm("project_path");
  const hint: Hint = { kind: "correct_project_path" };
  if (!isAbsolute(path)) throw invalidInput(phrase`${name} is not absolute: ${path}`, hint);
  try {
    if (statSync(path).isDirectory()) return realpathSync.native(path);
  } catch {
    // Missing or unreadable: the error below says so.
  }
  throw invalidInput(phrase`${name} is not a folder that can be read: ${path}`, hint);
}

function languageTag(typed: string): string {
  const language = resolveLanguage(typed);
  if (language) return language.tag;
  throw invalidInput(
    phrase`${argumentTerm("language")} is not a known language tag: "${typed}".`,
    advice("Pass a tag such as en, fr or pt-BR, or leave it out."),
  );
}

function targetOf({ scope, ref, paths, exclude, root }: Target, cwd: string): Target {
  return {
    scope,
    ...(ref?.trim() && { ref: ref.trim() }),
    ...(paths?.length && { paths: paths.map(expandTilde) }),
    ...(exclude?.length && { exclude }),
    ...(root && { root: resolve(cwd, expandTilde(root)) }),
  };
}

/** An empty string clears a setting. */
export function namedSettings(request: ReviewRequest, cwd: string): Partial<Settings> {
  const { target, context, project_path, review_focus, language, max_rounds, plan, reviewers } =
    request;
  const cleared = (text: string, read: (text: string) => string): string | null =>
    text.trim() ? read(text) : null;
  return {
    ...(target && { target: targetOf(target, cwd) }),
    ...(context !== undefined && { context: cleared(context, String) }),
    ...(project_path !== undefined && {
      project_path: cleared(project_path, projectFolder),
      project_closed: project_path.trim() === "",
    }),
    ...(review_focus && { review_focus }),
    ...(language !== undefined && { language: cleared(language, languageTag) }),
    ...(max_rounds && { max_rounds }),
    ...(plan !== undefined && { plan: cleared(plan, (id) => threadIdOf(id, "plan")) }),
    ...(reviewers && { reviewers }),
    ...(request.split !== undefined && { split: request.split }),
    ...(request.models && { models: request.models }),
  };
}

export const changesIn = (settings: Settings, before: Settings): Partial<Settings> =>
  Object.fromEntries(
    Object.entries(settings).filter(
      ([key, value]) => !isDeepStrictEqual(value, before[key as keyof Settings]),
    ),
  );
