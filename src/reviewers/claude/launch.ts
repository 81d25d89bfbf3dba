import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ClonstError } from "../../api/error.ts";
import { userCan } from "../../api/hints.ts";
import { makePrivateFolder, PRIVATE_FILE } from "../../store/home.ts";
import { findProgram } from "../../system/find-program.ts";
import { scriptText } from "../../system/script.ts";
import { requireProgram } from "../common/installed.ts";
import type { Launch, ShellProject, Turn } from "../provider.ts";
import { CLAUDE } from "./cli.ts";
import { denyRules } from "./deny-rules.ts";
import { inheritFromUser } from "./inherit.ts";

// `--json-schema` is left out on purpose. It hands back a parsed object, which hides a repeated key
// and any prose around the answer. It also pays for up to five more answers to match the schema.
const ANSWER_RULE =
  "A program parses your final message. Make it the JSON object that the request describes, with no text before or after it.";

const GUARDS = [
  ["--safe-mode"], // No hooks, plugins, skills or CLAUDE.md.
  ["--restricted"], // The user's allow rules open nothing outside the working folder.
  ["--strict-mcp-config"],
  ["--disable-slash-commands"],
  ["--permission-mode", "dontAsk"],
].flat();

const settingsFile = (turn: Turn): string => join(turn.folder, "claude-settings.json");

/** The user's `apiKeyHelper` may hold a key, so the file goes as soon as the turn is over. */
export function removeSettings(turn: Turn): void {
  try {
    rmSync(settingsFile(turn), { force: true });
  } catch {
    // The answer matters more, and the file is private to the user.
  }
}

/** No option of ours closes a folder that a wrapper script opens. */
function refuseAddedFolders(): void {
  const program = findProgram(CLAUDE.program) ?? "";
  if (!/^[^#\n]*--add-dir\b/m.test(scriptText(program) ?? "")) return;
  const message = `The script ${program} passes --add-dir, which would let the reviewer read outside the project.`;
  throw new ClonstError("sandbox_failed", message, {
    hint: userCan("take that option out of the script"),
  });
}

/** Throws where no rules can keep Claude inside the project and from its secrets. */
export async function confiningRules(
  project: ShellProject,
  signal?: AbortSignal,
): Promise<string[]> {
  refuseAddedFolders();
  return denyRules(project, signal);
}

export async function launchClaude(turn: Turn, signal: AbortSignal): Promise<Launch> {
  requireProgram(CLAUDE);
  const { projectPath, session, config } = turn;
  const { env, settings, deniedReads } = inheritFromUser();
  const cwd = projectPath ?? makePrivateFolder(turn.workFolder);
  let deny: string[] = [];
  if (projectPath !== null) {
    const rules = await confiningRules({ ...turn, projectPath }, signal);
    deny = [...rules, ...deniedReads];
  }
  signal.throwIfAborted();
  const text = JSON.stringify({ ...settings, permissions: { deny } });
  writeFileSync(settingsFile(turn), text, { mode: PRIVATE_FILE });
  signal.addEventListener("abort", () => removeSettings(turn));
  const args = [
    ["--print", "--output-format", "stream-json", "--verbose"],
    GUARDS,
    ["--tools", projectPath === null ? "" : "Read,Grep,Glob"],
    ["--settings", settingsFile(turn)],
    ["--append-system-prompt", ANSWER_RULE],
    config.claude_model === null ? [] : ["--model", config.claude_model],
    session === null ? [] : [`--resume=${session}`],
  ].flat();
  // This variable overrules every other way to set the effort, the user's own included.
  if (turn.effort) env.CLAUDE_CODE_EFFORT_LEVEL = turn.effort;
  return { program: CLAUDE.program, args, cwd, env };
}
