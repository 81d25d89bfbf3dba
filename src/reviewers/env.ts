/** The variables through which each vendor's programs get logins and settings. */
const VENDOR_VARIABLES: Record<string, RegExp> = {
  anthropic: /^(ANTHROPIC_|CLAUDE)/i,
  openai: /^(OPENAI_|AZURE_OPENAI_|CODEX_|CHATGPT_)/i,
  google: /^(GEMINI_|GOOGLE_(API_KEY|GENAI_|GEMINI_|VERTEX_|CLOUD_ACCESS_TOKEN))/i,
};

/** These tie a process to the author's own conversation, so not even the same vendor's reviewer gets them. */
const HOST_VARIABLES =
  /^(CLAUDE_CODE_(MESSAGING_\w+|SESSION_\w+|SSE_PORT)|CLAUDE_(PROJECT_DIR|PLUGIN_\w+)|CODEX_(THREAD|SESSION)_ID|GEMINI_CLI_IDE_\w+)$/i;

/**
 * The environment for a vendor's program, without the host's and other vendors' credentials. For an unknown vendor
 * (null) all are other vendors. `keep` names what the user's own settings for that program ask for.
 */
export function reviewerEnvironment(
  vendor: string | null,
  keep: readonly string[] = [],
  source: NodeJS.ProcessEnv = process.env,
): NodeJS.ProcessEnv {
  const foreign = Object.entries(VENDOR_VARIABLES).flatMap(([owner, pattern]) => (owner === vendor ? [] : [pattern]));
  const passes = (name: string): boolean =>
    !HOST_VARIABLES.test(name) && (keep.includes(name) || !foreign.some((pattern) => pattern.test(name)));
  return Object.fromEntries(Object.entries(source).filter(([name]) => passes(name)));
}
