// Every option that Clonst passes to Codex, and whether a promise rests on it.
import { dirname } from "node:path";

export type Toml = string | number | boolean | Toml[] | { [key: string]: Toml };
export type Settings = Record<string, Toml>;

/** Not a name that a user's own profile has, since Codex would merge the two. */
export const PROFILE = "clonst-reviewer-5f1c9e7a";

/** These only save tokens or time, so a release that lacks one runs without it. Every other option is a guard. */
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

export const FIXED_SETTINGS: Settings = {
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

export const tableOf = (keys: readonly string[], value: Toml): Settings =>
  Object.fromEntries(keys.map((key) => [key, value]));

export const lineage = (folder: string): string[] =>
  dirname(folder) === folder ? [folder] : [folder, ...lineage(dirname(folder))];

/** Keeps out the project's own `.codex` settings, and the user's MCP servers. */
export const isolation = (cwd: string, mcpServers: readonly string[]): Settings => ({
  projects: tableOf(lineage(cwd), { trust_level: "untrusted" }),
  mcp_servers: tableOf(mcpServers, { enabled: false }),
});

function toml(value: Toml): string {
  if (Array.isArray(value)) return `[${value.map(toml).join(",")}]`;
  // JSON's strings are TOML's, but for this one character.
  if (typeof value !== "object") return JSON.stringify(value).replaceAll("\x7f", "\\u007f");
  const pairs = Object.entries(value).map(([key, item]) => `${toml(key)}=${toml(item)}`);
  return `{${pairs.join(",")}}`;
}

export const settingArguments = (settings: Settings, dropped: readonly string[] = []): string[] =>
  Object.entries(settings).flatMap(([key, value]) =>
    dropped.includes(key) ? [] : ["-c", `${key}=${toml(value)}`],
  );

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
