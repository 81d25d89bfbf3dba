// Registering goes through Claude Code's own commands, which know its files.

import { homedir } from "node:os";
import { join, parse, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { ClonstError } from "../../api/error.ts";
import { advice } from "../../api/hints.ts";
import { lastWords } from "../../reviewers/common/cli.ts";
import { type Fields, asFields } from "../../reviewers/common/events.ts";
import { readUserSettings } from "../../reviewers/common/user-files.ts";
import { findProgram } from "../../system/find-program.ts";
import { runProgram } from "../../system/program.ts";
import { openSettings, type SettingsFile, withEntry } from "./settings-file.ts";

const NAME = "clonst";
const TIME_LIMIT_MS = 120_000;

/** Where the user has moved Claude Code's files, if anywhere. */
function chosenFolder(): string | null {
  const folder = process.env.CLAUDE_CONFIG_DIR;
  return folder ? resolve(folder) : null;
}

const configFolder = (): string => chosenFolder() ?? join(homedir(), ".claude");

/** Claude Code's record of the user's servers and projects. */
const readState = (): Fields => readUserSettings(join(chosenFolder() ?? homedir(), ".claude.json"));

const serverIn = (scope: unknown): unknown => asFields(asFields(scope).mcpServers)[NAME];

export const settingsPath = (): string => join(configFolder(), "settings.json");

export function tryOpenSettings(): SettingsFile | null {
  try {
    return openSettings(settingsPath());
  } catch {
    return null;
  }
}

function restoreLayout(before: SettingsFile): void {
  let after = tryOpenSettings()?.value;
  if (after === undefined) return;
  // A section that the command has emptied goes, so that removing the plugin leaves no trace.
  for (const key of ["enabledPlugins", "extraKnownMarketplaces"]) {
    const hasChanged = !isDeepStrictEqual(after[key], before.value[key]);
    if (hasChanged) after = withEntry(after, key, asFields(after[key]));
  }
  const isStillEmpty = Object.keys({ ...before.value, ...after }).length === 0;
  if (!isStillEmpty) before.save(after);
}

/** Claude Code's plugin commands write settings.json anew, in a layout that is not the user's. */
async function keepingLayout<T>(change: () => Promise<T>): Promise<T> {
  const before = tryOpenSettings();
  try {
    return await change();
  } finally {
    if (before) restoreLayout(before);
  }
}

export function requireClaude(): void {
  if (findProgram("claude") !== null) return;
  throw new ClonstError("cli_not_found", "Claude Code (`claude`) was not found on PATH.", {
    hint: advice(
      "Run `npm install -g @anthropic-ai/claude-code`, then repeat this command. Any other MCP client can start `clonst mcp`, and `clonst review` needs no client.",
    ),
  });
}

/** Tells whether the command changed something. `harmless` matches a complaint that is no fault. */
async function claude(args: string[], harmless?: RegExp): Promise<boolean> {
  const env = { ...process.env };
  const folder = chosenFolder();
  if (folder !== null) env.CLAUDE_CONFIG_DIR = folder;
  // Away from any project, whose own settings these commands would change too.
  const run = await runProgram("claude", args, {
    env,
    cwd: parse(homedir()).root,
    timeoutMs: TIME_LIMIT_MS,
  });
  if (run?.exitCode === 0) return true;
  const said = lastWords(run?.stderr || run?.stdout || "it did not finish");
  if (harmless?.test(said)) return false;
  throw new ClonstError("exec_failed", `\`claude ${args.slice(0, 3).join(" ")}\` failed: ${said}`, {
    hint: advice(
      "Fix the problem above, or run `claude update` if it lacks the command. Then repeat this command.",
    ),
  });
}

export const removeServer = (): Promise<boolean> =>
  claude(["mcp", "remove", "--scope", "user", NAME], /No .*MCP server/i);

/** Keeps what the user added to an earlier registration, such as `env`. */
export async function addServer(program: string): Promise<void> {
  const add = (server: unknown): Promise<boolean> =>
    claude(["mcp", "add-json", "--scope", "user", NAME, JSON.stringify(server)]);
  const earlier = serverIn(readState());
  // Most installers put the version in the real path of Node, so that path ends with an update.
  const command = findProgram("node") === null ? process.execPath : "node";
  const kept = "command" in asFields(earlier) ? asFields(earlier) : {};
  const server = { ...kept, type: "stdio", command, args: [program, "mcp"] };
  if (isDeepStrictEqual(server, earlier)) return;
  if (earlier) await removeServer();
  try {
    await add(server);
  } catch (error) {
    if (earlier) await add(earlier).catch(() => {});
    throw error;
  }
}

export const addPlugin = (folder: string): Promise<void> =>
  keepingLayout(async () => {
    await claude(["plugin", "marketplace", "add", folder]);
    await claude(["plugin", "install", `${NAME}@${NAME}`]);
  });

/** Removing the marketplace uninstalls its plugin. */
export async function removePlugin(): Promise<boolean> {
  const known = readUserSettings(join(configFolder(), "plugins", "known_marketplaces.json"));
  const declared = asFields(readUserSettings(settingsPath()).extraKnownMarketplaces);
  if (!(NAME in known || NAME in declared)) return false;
  return keepingLayout(() => claude(["plugin", "marketplace", "remove", NAME], /not found/i));
}

/** Projects in which the user registered a server by hand. */
export const projectsWithServer = (): string[] =>
  Object.entries(asFields(readState().projects))
    .filter(([, project]) => serverIn(project))
    .map(([folder]) => folder);
