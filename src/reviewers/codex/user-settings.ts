import { join } from "node:path";
import { parse } from "smol-toml";
import { sha256 } from "../../text/hash.ts";
import { at, entriesAt, textAt } from "../common/json.ts";
import { codexHome as findCodexHome } from "../common/private-paths.ts";
import { reviewerEnvironment } from "../env.ts";
import { readFileUpToLimit } from "../turn-files.ts";

/** What Clonst needs to know of the user's own Codex configuration. */
export interface UserSettings {
  codexHome: string;
  model: string | null;
  effort: string | null;
  /** A provider that `codex login` has no part in, and the variable that holds its key. */
  ownProvider: { name: string; keyVariable: string | null } | null;
  mcpServers: string[];
  env: NodeJS.ProcessEnv;
  /** Changes with any of the files. */
  stamp: string;
}

function parseOrEmpty(text: string): unknown {
  try {
    return parse(text.replace(/^\uFEFF/, ""));
  } catch {
    // Codex reports it, with the line.
    return {};
  }
}

export function readUserSettings(): UserSettings {
  const codexHome = findCodexHome();
  const system =
    process.platform === "win32"
      ? join(process.env.ProgramData ?? "", "OpenAI", "Codex")
      : "/etc/codex";
  const texts = ["managed_config.toml", "config.toml", "requirements.toml"].flatMap((name) =>
    [codexHome, system].map((folder) => readFileUpToLimit(join(folder, name))),
  );
  const layers = texts.slice(0, 4).map(parseOrEmpty);
  const setting = (...path: string[]): unknown =>
    layers.map((layer) => at(layer, ...path)).find(Boolean);
  const name = textAt(setting("model_provider")) ?? "openai";
  const provider = setting("model_providers", name);
  const keyVariable = textAt(provider, "env_key");
  const headerVariables = entriesAt(provider, "env_http_headers").map(([, variable]) =>
    textAt(variable),
  );
  const env = reviewerEnvironment(
    "openai",
    [keyVariable, ...headerVariables].filter((variable) => variable !== null),
  );
  return {
    codexHome,
    model: textAt(setting("model")),
    effort: textAt(setting("model_reasoning_effort")),
    ownProvider:
      name === "openai" || at(provider, "requires_openai_auth") === true
        ? null
        : { name, keyVariable },
    mcpServers: layers.flatMap((layer) =>
      entriesAt(layer, "mcp_servers").map(([server]) => server),
    ),
    // Codex runs in another folder, where a relative path would mean something else.
    env: env.CODEX_HOME ? { ...env, CODEX_HOME: codexHome } : env,
    stamp: sha256(JSON.stringify([codexHome, texts])),
  };
}
