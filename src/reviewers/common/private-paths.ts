import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Home } from "../../store/home.ts";

export const claudeHome = (): string =>
  resolve(process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"));
export const codexHome = (): string => resolve(process.env.CODEX_HOME || join(homedir(), ".codex"));
export const geminiHome = (): string =>
  resolve(process.env.GEMINI_CLI_HOME || homedir(), ".gemini");

/** Where Clonst and the reviewers keep logins and conversations, which no reviewer may read. */
export const privatePaths = (home: Home): string[] => [
  home.root,
  claudeHome(),
  join(homedir(), ".claude.json"),
  join(homedir(), ".claude.json.backup"),
  codexHome(),
  geminiHome(),
];
