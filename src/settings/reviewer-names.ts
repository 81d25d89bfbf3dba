import type { Config } from "./schema.ts";

export const BUILT_IN_REVIEWERS = ["codex", "claude", "gemini"] as const;
export type BuiltInReviewer = (typeof BUILT_IN_REVIEWERS)[number];

export const isBuiltIn = (name: string): name is BuiltInReviewer =>
  BUILT_IN_REVIEWERS.some((builtIn) => builtIn === name);

export const reviewerNames = (config: Pick<Config, "command_reviewers">): string[] => [
  ...new Set([...BUILT_IN_REVIEWERS, ...Object.keys(config.command_reviewers)]),
];

/** The reviewer that `typed` means, in any letter case. Null where it means none, or several. */
export function reviewerNamed(typed: string, known: readonly string[]): string | null {
  const name = typed.trim();
  if (known.includes(name)) return name;
  const [match, ...others] = known.filter((each) => each.toLowerCase() === name.toLowerCase());
  return match !== undefined && others.length === 0 ? match : null;
}
