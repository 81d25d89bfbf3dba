import { pathMatcher } from "../../settings/deny-read.ts";
import { findSecrets, HISTORY_FOLDERS } from "../common/find-secrets.ts";
import { privatePaths } from "../common/private-paths.ts";
import type { Turn } from "../provider.ts";

/** A rule takes a pattern as in `.gitignore`, but reads a leading `/` or `~/` as another folder. `./` is the project. */
function ruleFor(pattern: string): string {
  return pattern.startsWith("!") || !/^[/~]/.test(pattern)
    ? `Read(${pattern})`
    : `Read(./${pattern})`;
}

const exactPattern = (path: string): string =>
  path === "" ? "*" : `/${path.replaceAll(/[\\*?[\] ]/g, "\\$&")}`;

/** The last rule that fits a file decides, so those that no `!pattern` may reopen come last. */
export async function denyRules(
  { config, home }: Turn,
  project: string,
  signal: AbortSignal,
): Promise<string[]> {
  const configured = config.deny_read.filter(
    (pattern) => pattern.trim() !== "" && !pattern.startsWith("#"),
  );
  const patterns = [...configured, ...HISTORY_FOLDERS];
  // No pattern shows a bare repository, a program's home, or the target of a link that has a secret's name.
  const { inside } = await findSecrets(project, config.deny_read, privatePaths(home), signal);
  const matches = pathMatcher(patterns);
  const unnamed = [...inside].filter((path) => !matches(path));
  return [...patterns, ...unnamed.map(exactPattern)].map(ruleFor);
}
