import { existsSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../../text/hash.ts";
import { at, entriesAt, textAt } from "../common/json.ts";
import { codexHome as findCodexHome } from "../common/private-paths.ts";
import { reviewerEnvironment } from "../env.ts";
import { readFileUpToLimit } from "../turn-files.ts";
import { type CarriedConfig, carriedConfig } from "./carried-config.ts";
import { type McpServer, serversDefined } from "./mcp-servers.ts";
import { parseToml } from "./toml.ts";

/** What Clonst needs to know of the user's own Codex configuration. */
export interface UserConfig {
  codexHome: string;
  model: string | null;
  effort: string | null;
  /** A provider that `codex login` has no part in, and the variable that holds its key. */
  ownProvider: { name: string; keyVariable: string | null } | null;
  mcpServers: McpServer[];
  /** Set where Codex must run without the user's files, because one is an `environments.toml`. */
  carried: CarriedConfig | null;
  /** There may be a ChatGPT login, whose workspace can push new settings at any time. */
  mayBeManaged: boolean;
  env: NodeJS.ProcessEnv;
  /** Changes with any of the files. */
  stamp: string;
}

/** These would have Codex run its commands on another machine, outside Clonst's sandbox. */
const REMOTE_EXECUTION = /^CODEX_EXEC_SERVER_/i;

function systemFolder(): string {
  if (process.platform !== "win32") return "/etc/codex";
  return join(process.env.ProgramData ?? "", "OpenAI", "Codex");
}

function environmentFor(provider: unknown, codexHome: string): NodeJS.ProcessEnv {
  const headers = entriesAt(provider, "env_http_headers").map(([, variable]) => textAt(variable));
  const named = [textAt(provider, "env_key"), ...headers].filter((name) => name !== null);
  const variables = Object.entries(reviewerEnvironment("openai", named));
  const env = Object.fromEntries(variables.filter(([name]) => !REMOTE_EXECUTION.test(name)));
  // Codex runs in another folder, where a relative path would mean something else.
  return env.CODEX_HOME ? { ...env, CODEX_HOME: codexHome } : env;
}

export function readUserConfig(): UserConfig {
  const codexHome = findCodexHome();
  const textsOf = (name: string): string[] =>
    [codexHome, systemFolder()].map((folder) => readFileUpToLimit(join(folder, name)));
  const [ownText = "", systemText = ""] = textsOf("config.toml");
  const texts = [...textsOf("managed_config.toml"), ownText, systemText];
  const layers = texts.map(parseToml);
  const valueAt = (...path: string[]): unknown =>
    layers.map((layer) => at(layer, ...path)).find(Boolean);

  const name = textAt(valueAt("model_provider")) ?? "openai";
  const provider = valueAt("model_providers", name);
  const usesLogin = name === "openai" || at(provider, "requires_openai_auth") === true;
  const hasEnvironments = existsSync(join(codexHome, "environments.toml"));
  const carried = hasEnvironments ? carriedConfig(parseToml(ownText), name) : null;
  const stamped = [codexHome, texts, textsOf("requirements.toml"), hasEnvironments];
  return {
    codexHome,
    model: textAt(valueAt("model")),
    effort: textAt(valueAt("model_reasoning_effort")),
    ownProvider: usesLogin ? null : { name, keyVariable: textAt(provider, "env_key") },
    mcpServers: serversDefined(layers),
    carried,
    mayBeManaged: usesLogin || existsSync(join(codexHome, "auth.json")),
    env: { ...environmentFor(provider, codexHome), ...carried?.env },
    stamp: sha256(JSON.stringify(stamped)),
  };
}
