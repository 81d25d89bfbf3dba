import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import type { Turn } from "../provider.ts";
import { claudeHome } from "./inherit.ts";

/** A rule takes a pattern as in `.gitignore`, but reads a leading `/` or `~/` as another folder. `./` is the project. */
function ruleFor(pattern: string): string {
  return pattern.startsWith("!") || !/^[/~]/.test(pattern) ? `Read(${pattern})` : `Read(./${pattern})`;
}

function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return resolve(path);
  }
}

/** Where Clonst and the reviewers' programs keep logins and earlier conversations. */
const privatePaths = ({ home }: Turn): string[] => [
  home.root,
  claudeHome(),
  join(homedir(), ".claude.json"),
  process.env.CODEX_HOME || join(homedir(), ".codex"),
  join(process.env.GEMINI_CLI_HOME || homedir(), ".gemini"),
];

function patternsInside(project: string, path: string): string[] {
  const steps = relative(project, realPath(path));
  if (steps === "") return ["*"];
  if (isAbsolute(steps) || steps.split(sep)[0] === "..") return [];
  const literal = steps.split(sep).map((step) => step.replaceAll(/[\\*?[\] ]/g, "\\$&"));
  return [`/${literal.join("/")}`];
}

/** The last rule that fits a file decides, so those that no `!pattern` may reopen come last. */
export function denyRules(turn: Turn, project: string): string[] {
  const configured = turn.config.deny_read.filter((pattern) => pattern.trim() !== "" && !pattern.startsWith("#"));
  const homes = privatePaths(turn).flatMap((path) => patternsInside(project, path));
  return [...configured, ".git", ...homes].map(ruleFor);
}
