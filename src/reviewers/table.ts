import { type ClonstError, invalidInput } from "../api/error.ts";
import { advice, several, userCan } from "../api/hints.ts";
import { quoted } from "../settings/fault.ts";
import {
  type BuiltInReviewer,
  isBuiltIn,
  reviewerNamed,
  reviewerNames,
} from "../settings/reviewer-names.ts";
import type { Config } from "../settings/schema.ts";
import type { ReviewerProvider } from "./provider.ts";

/** One line for each built-in reviewer. Each loads on first use. */
const BUILT_IN: Record<BuiltInReviewer, () => Promise<ReviewerProvider>> = {
  codex: async () => (await import("./codex/provider.ts")).codex,
  claude: async () => (await import("./claude/provider.ts")).claude,
  gemini: async () => (await import("./gemini/provider.ts")).gemini,
};

const unknownReviewer = (name: string, config: Config): ClonstError =>
  invalidInput(
    `There is no reviewer named ${quoted(name)}.`,
    several(
      advice(`Name one of: ${reviewerNames(config).join(", ")}.`),
      userCan("define more under command_reviewers in config.json"),
    ),
  );

/** The reviewers that a call names, each once and by its exact name. Throws for an unknown one. */
export function panelOf(typedNames: readonly string[], config: Config): string[] {
  const names = typedNames.map((typed) => {
    const name = reviewerNamed(typed, reviewerNames(config));
    if (name === null) throw unknownReviewer(typed, config);
    return name;
  });
  return [...new Set(names)];
}

async function commandProvider(name: string, command: string[]): Promise<ReviewerProvider> {
  const { commandReviewer } = await import("./command/provider.ts");
  return commandReviewer(name, command);
}

export async function providerFor(name: string, config: Config): Promise<ReviewerProvider> {
  if (isBuiltIn(name)) return BUILT_IN[name]();
  const command = new Map(Object.entries(config.command_reviewers)).get(name);
  if (command === undefined) throw unknownReviewer(name, config);
  return commandProvider(name, command);
}

/** For an answer that is on disk already. It is read even if the settings have since lost its reviewer. */
export const readerFor = (name: string): Promise<ReviewerProvider> =>
  isBuiltIn(name) ? BUILT_IN[name]() : commandProvider(name, []);
