// Every option that Clonst passes to Codex, and whether a promise rests on it.

import { dirname } from "node:path";
import { type McpServer, switchedOff } from "./mcp-servers.ts";
import { type Overrides, tableOf } from "./toml.ts";

/** Not a name that a user's own profile has, since Codex would merge the two. */
export const PROFILE = "clonst-reviewer-5f1c9e7a";

/** These only save tokens or time, so a release may lack them. Every other option is a guard. */
export const OPTIONAL = new Set([
  "--thread-source",
  "--output-schema",
  "agents.enabled",
  "analytics.enabled",
  "approvals_reviewer",
  "include_environment_context",
  "include_permissions_instructions",
  "model_instructions_file",
  "model_reasoning_effort",
  "sandbox_workspace_write.writable_roots",
  "tools.experimental_request_user_input.enabled",
]);

export const FLAGS = [
  "--json",
  "--cd",
  "--skip-git-repo-check",
  "--ignore-rules",
  "--thread-source",
  "--output-schema",
];

/** A release must be able to switch these off. */
export const GUARDED_FEATURES = ["hooks", "plugins", "apps", "shell_tool"];

/** Switched off where the release has them. */
export const UNWANTED_FEATURES = [
  "hooks",
  "plugins",
  "apps",
  "browser_use",
  "computer_use",
  "daemon_auto_start",
  "goals",
  "image_generation",
  "memories",
  "multi_agent",
  "multi_agent_v2",
  "shell_snapshot",
  "skill_mcp_dependency_install",
  "sleep_tool",
  "tool_suggest",
  "unbounded_connection_retries",
  "view_image",
];

const SHELL_VARIABLES = [
  "PATH",
  "PATHEXT",
  "HOME",
  "USERPROFILE",
  "SYSTEMROOT",
  "COMSPEC",
  "SHELL",
  "TEMP",
  "TMP*",
  "LANG",
  "LC_*",
];

export const FIXED_OVERRIDES: Overrides = {
  approval_policy: "never",
  approvals_reviewer: "user",
  notify: [],
  web_search: "disabled",
  "agents.enabled": false,
  "analytics.enabled": false,
  "skills.include_instructions": false,
  project_doc_max_bytes: 0,
  developer_instructions: "",
  "tools.experimental_request_user_input.enabled": false,
  "shell_environment_policy.inherit": "core",
  // The user's `set` table would pass `inherit`.
  "shell_environment_policy.include_only": SHELL_VARIABLES,
  "sandbox_workspace_write.writable_roots": [],
  allow_login_shell: false,
  include_permissions_instructions: false,
};

/** A folder and all the folders above it. */
export const lineage = (folder: string): string[] =>
  dirname(folder) === folder ? [folder] : [folder, ...lineage(dirname(folder))];

/** Keeps out the project's own `.codex` settings, and all MCP servers. */
export const isolation = (cwd: string, mcpServers: readonly McpServer[]): Overrides => ({
  projects: tableOf(lineage(cwd), { trust_level: "untrusted" }),
  mcp_servers: switchedOff(mcpServers),
});

/** Its key is never set, so Codex gets ready for a turn and then stops without asking a model. */
export const NO_PROVIDER: Overrides = {
  model_provider: PROFILE,
  [`model_providers.${PROFILE}`]: {
    name: "none",
    base_url: "http://127.0.0.1:0",
    env_key: "CLONST_KEY_THAT_IS_NEVER_SET",
  },
};

export const disableArguments = (features: readonly string[]): string[] =>
  features.flatMap((name) => ["--disable", name]);

/** The option that an error of Codex's says it does not know. */
export function refusedOption(stderr: string): string | null {
  const patterns = [
    /unknown configuration field `([^`]+)`/,
    /unexpected argument '([^']+)'/,
    /Unknown feature flag: (\S+)/,
  ];
  return patterns.map((pattern) => pattern.exec(stderr)?.[1]).find(Boolean) ?? null;
}
