import { pathMatcher } from "../../settings/deny-read.ts";
import { closedPathsIn } from "../common/closed-paths.ts";
import { cannotCloseSecrets } from "../common/failures.ts";
import { HISTORY_FOLDERS } from "../common/secret-names.ts";
import type { ShellProject } from "../provider.ts";

/** A rule takes a pattern as in `.gitignore`, but a leading `/` or `~/` means another folder. */
function ruleFor(pattern: string): string {
  return pattern.startsWith("!") || !/^[/~]/.test(pattern)
    ? `Read(${pattern})`
    : `Read(./${pattern})`;
}

const exactPattern = (path: string): string => `/${path.replaceAll(/[\\*?[\] ]/g, "\\$&")}`;

/** The last rule that fits a file decides, so those that no `!pattern` may reopen come last. */
export async function denyRules(project: ShellProject, signal?: AbortSignal): Promise<string[]> {
  const configured = project.config.deny_read.filter(
    (pattern) => pattern.trim() !== "" && !pattern.startsWith("#"),
  );
  const patterns = [...configured, ...HISTORY_FOLDERS];
  // No pattern shows a bare repository, a program's home, an encrypted file or a link's target.
  const { inside } = await closedPathsIn(project, signal);
  if (inside.has("")) throw cannotCloseSecrets("its root is itself private");
  const matches = pathMatcher(patterns);
  const unnamed = [...inside].filter((path) => !matches(path));
  return [...patterns, ...unnamed.map(exactPattern)].map(ruleFor);
}
