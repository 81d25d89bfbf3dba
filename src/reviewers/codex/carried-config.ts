// An `environments.toml` in Codex's home decides where tools run, and outranks every option but
// `--ignore-user-config`. That option drops `config.toml` too, so its login, provider and model
// are carried over here.

import { isRecord } from "../../text/json.ts";
import { at, entriesAt, textAt } from "../common/json.ts";
import type { Overrides } from "./toml.ts";

export interface CarriedConfig {
  overrides: Overrides;
  /** The provider's credentials. Other users of a machine can read a command line, but not this. */
  env: Record<string, string>;
}

const CARRIED_KEYS = new Set([
  "chatgpt_base_url",
  "cli_auth_credentials_store",
  "forced_chatgpt_workspace_id",
  "forced_login_method",
  "model",
  "model_auto_compact_token_limit",
  "model_catalog_json",
  "model_context_window",
  "model_provider",
  "model_reasoning_effort",
  "model_reasoning_summary",
  "model_verbosity",
  "openai_base_url",
  "service_tier",
  "sqlite_home",
  "windows",
]);
const CARRIED_FEATURES = ["secret_auth_storage", "respect_system_proxy"];

function carriedProvider(provider: Overrides): CarriedConfig {
  const { experimental_bearer_token: token, http_headers: headers, ...overrides } = provider;
  const env: Record<string, string> = {};
  if (typeof token === "string" && overrides.env_key === undefined) {
    env.CLONST_PROVIDER_KEY = token;
    overrides.env_key = "CLONST_PROVIDER_KEY";
  }
  const variables = Object.fromEntries(entriesAt(overrides.env_http_headers)) as Overrides;
  for (const [header, value] of entriesAt(headers)) {
    const variable = `CLONST_PROVIDER_KEY_${Object.keys(env).length}`;
    env[variable] = textAt(value) ?? "";
    variables[header] ??= variable;
  }
  if (Object.keys(variables).length > 0) overrides.env_http_headers = variables;
  return { overrides, env };
}

export function carriedConfig(config: Overrides, providerName: string): CarriedConfig {
  const entries = Object.entries(config).filter(([key]) => CARRIED_KEYS.has(key));
  const overrides = Object.fromEntries(entries);
  for (const feature of CARRIED_FEATURES) {
    const isOn = at(config, "features", feature);
    if (typeof isOn === "boolean") overrides[`features.${feature}`] = isOn;
  }
  const provider = at(config, "model_providers", providerName);
  if (!isRecord(provider)) return { overrides, env: {} };
  const carried = carriedProvider(provider as Overrides);
  overrides.model_providers = { [providerName]: carried.overrides };
  return { overrides, env: carried.env };
}
