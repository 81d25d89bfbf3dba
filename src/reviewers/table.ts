import { invalidInput } from "../api/error.ts";
import type { Config } from "../settings/schema.ts";
import type { ReviewerProvider } from "./provider.ts";

/** One line for each built-in reviewer. Each loads on first use. */
const BUILT_IN = new Map<string, () => Promise<ReviewerProvider>>([
  ["codex", async () => (await import("./codex/provider.ts")).codex],
  ["claude", async () => (await import("./claude/provider.ts")).claude],
  ["gemini", async () => (await import("./gemini/provider.ts")).gemini],
]);

export const reviewerNames = (config: Config): string[] => [
  ...new Set([...BUILT_IN.keys(), ...Object.keys(config.command_reviewers)]),
];

export async function providerFor(name: string, config: Config): Promise<ReviewerProvider> {
  const load = BUILT_IN.get(name);
  if (load) return load();
  const command = Object.hasOwn(config.command_reviewers, name)
    ? config.command_reviewers[name]
    : undefined;
  if (command) return (await import("./command/provider.ts")).commandReviewer(name, command);
  throw invalidInput(
    `There is no reviewer named ${JSON.stringify(name.slice(0, 80))}.`,
    `Name one of: ${reviewerNames(config).join(", ")}. The user can define more under command_reviewers in config.json.`,
  );
}
