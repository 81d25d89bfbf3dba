/** The variables through which each vendor's programs get logins and settings. */
const VENDOR_VARIABLES = {
  anthropic: /^(ANTHROPIC_|CLAUDE)/i,
  openai: /^(OPENAI_|AZURE_OPENAI_|CODEX_|CHATGPT_)/i,
  google: /^(GEMINI_|GOOGLE_(API_KEY|GENAI_|GEMINI_|VERTEX_|CLOUD_ACCESS_TOKEN))/i,
};

/** These tie a process to the author's own conversation, so no reviewer gets them. */
const HOST_VARIABLES =
  /^(CLAUDE_CODE_(MESSAGING_\w+|SESSION_\w+|SSE_PORT)|CLAUDE_(PROJECT_DIR|PLUGIN_\w+)|CODEX_(THREAD|SESSION)_ID|GEMINI_CLI_IDE_\w+)$/i;

/** Codex does not make itself known to its MCP servers, and no other program needs these. */
const CODEX_LOGIN = /^(CODEX_|CHATGPT_)/i;

const without = (isForeign: (name: string) => boolean): NodeJS.ProcessEnv =>
  Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !HOST_VARIABLES.test(name) && !isForeign(name)),
  );

/** Leaves out other vendors' credentials. `keep` names those that the user set up for this one. */
export function reviewerEnvironment(
  vendor: string,
  keep: readonly string[] = [],
): NodeJS.ProcessEnv {
  const foreign = Object.entries(VENDOR_VARIABLES)
    .filter(([owner]) => owner !== vendor)
    .map(([, pattern]) => pattern);
  return without((name) => !keep.includes(name) && foreign.some((pattern) => pattern.test(name)));
}

/**
 * A program that the user defined, such as `llm`, needs their API keys. It gets all but the host's.
 * Claude Code always counts as a host: it is the usual one, and hands its key to every server.
 */
export function commandEnvironment(): NodeJS.ProcessEnv {
  const { CODEX_THREAD_ID, CODEX_SANDBOX, GEMINI_CLI } = process.env;
  const foreign = [VENDOR_VARIABLES.anthropic, CODEX_LOGIN];
  if (CODEX_THREAD_ID || CODEX_SANDBOX) foreign.push(VENDOR_VARIABLES.openai);
  if (GEMINI_CLI) foreign.push(VENDOR_VARIABLES.google);
  return without((name) => foreign.some((pattern) => pattern.test(name)));
}
