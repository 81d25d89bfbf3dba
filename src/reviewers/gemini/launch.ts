import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ClonstError } from "../../api/error.ts";
import { makePrivateFolder, PRIVATE_FILE } from "../../store/home.ts";
import { requireProgram } from "../common/installed.ts";
import type { Launch, Turn } from "../provider.ts";
import { GEMINI } from "./cli.ts";
import { geminiEnvironment, includesFolders } from "./inherit.ts";
import { createLoginLog } from "./login-log.ts";

/** In a plain prompt, `@word` attaches a file. The text of a custom command arrives intact. */
const PROMPT_PREFIX = "/clonst-review\n";
/** Relative, because the option splits its value at commas. */
const POLICY = ".gemini/deny-all.toml";
/** Gemini CLI silently drops what comes after. */
const MAX_STDIN_BYTES = 8 * 1024 * 1024;

/** These outrank the user's settings. */
const GEMINI_SETTINGS = {
  hooksConfig: { enabled: false },
  skills: { enabled: false },
  ide: { enabled: false },
  general: { checkpointing: { enabled: false } },
  tools: { core: [], discoveryCommand: "", callCommand: "", sandbox: false },
  mcp: { serverCommand: "" },
  // No boundary means no search for GEMINI.md in the folders above.
  context: {
    includeDirectoryTree: false,
    loadMemoryFromIncludeDirectories: false,
    memoryBoundaryMarkers: [],
  },
  // This threshold is never reached. A full session then fails, where a compressed one would forget.
  model: { compressionThreshold: 1000, maxSessionTurns: -1 },
  experimental: {
    enableAgents: false,
    autoMemory: false,
    contextManagement: false,
    generalistProfile: false,
    powerUserProfile: false,
    stressTestProfile: false,
  },
};

/** Written anew in every turn, since a missing policy is ignored without a word. */
const WORK_FILES = {
  [POLICY]: '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n',
  ".gemini/commands/clonst-review.toml": 'prompt = "A review request follows."\n',
  ".gemini/settings.json": JSON.stringify(GEMINI_SETTINGS),
  // The nearest such file wins, and one further up could name another server or system prompt.
  ".gemini/.env": "",
};

/**
 * The GEMINI.md files in the user's `includeDirectories` would be sent. Only a null `context` drops
 * them. It drops Clonst's own `context` too, so a `.git` must end the search of the folders above.
 */
const WITHOUT_CONTEXT = {
  ".gemini/settings.json": JSON.stringify({ ...GEMINI_SETTINGS, context: null }),
  ".git": "",
};

export function launchGemini({ prompt, folder, workFolder, session, config }: Turn): Launch {
  requireProgram(GEMINI);
  if (Buffer.byteLength(PROMPT_PREFIX + prompt) > MAX_STDIN_BYTES) {
    const message = "The prompt is over 8 MiB, the most that Gemini CLI reads.";
    throw new ClonstError("too_large", message, { hint: { kind: "narrow_subject" } });
  }
  const files = includesFolders() ? { ...WORK_FILES, ...WITHOUT_CONTEXT } : WORK_FILES;
  for (const [name, text] of Object.entries(files)) {
    const path = join(workFolder, name);
    makePrivateFolder(dirname(path));
    writeFileSync(path, text, { mode: PRIVATE_FILE });
  }
  const args = [
    ["--output-format", "stream-json"],
    ["--approval-mode", "default", "--policy", POLICY],
    // Naming one that does not exist leaves none.
    ["--extensions", "none", "--allowed-mcp-server-names", "clonst-none"],
    config.gemini_model === null ? [] : ["--model", config.gemini_model],
    session === null ? [] : [`--resume=${session}`],
  ].flat();
  return {
    program: GEMINI.program,
    args,
    cwd: workFolder,
    env: {
      ...geminiEnvironment(),
      GEMINI_DEBUG_LOG_FILE: createLoginLog(folder),
      // After a failed request it saves the whole prompt in the temporary folder, for all to read.
      TMPDIR: folder,
      TEMP: folder,
    },
    promptPrefix: PROMPT_PREFIX,
  };
}
