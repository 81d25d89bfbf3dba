// What Gemini CLI takes from the user and their administrator.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { type Fields, asFields, asList } from "../common/events.ts";
import { geminiHome } from "../common/private-paths.ts";
import { readUserSettings, readUserText } from "../common/user-files.ts";
import { reviewerEnvironment } from "../env.ts";

/** Gemini CLI's own variables that pass. Others replace its system prompt, or write files. */
const OWN_VARIABLES =
  /^GEMINI_(API_\w+|MODEL|DEFAULT_AUTH_TYPE|FORCE_\w+|TELEMETRY_\w+|CLI_(HOME|CUSTOM_HEADERS|USE_COMPUTE_ADC|SYSTEM_\w+))$/i;
const PROVIDER_VARIABLES = /^(GOOGLE_\w+|(HTTPS?|NO)_PROXY)$/i;
const LOGIN_VARIABLES = [
  "GEMINI_API_KEY",
  "GOOGLE_API_KEY",
  "GOOGLE_GENAI_USE_VERTEXAI",
  "GOOGLE_GENAI_USE_GCA",
  "GOOGLE_GEMINI_BASE_URL",
  "GEMINI_CLI_USE_COMPUTE_ADC",
  "CLOUD_SHELL",
];

const GUARDS = {
  // With `--skip-trust` instead, the settings in the work folder are ignored.
  GEMINI_CLI_TRUST_WORKSPACE: "true",
  // A reviewer without tools needs no container, and one would not find the session.
  GEMINI_SANDBOX: "false",
  // Spares starting Node twice.
  GEMINI_CLI_NO_RELAUNCH: "true",
  // An expired login must fail, and not wait for a browser.
  NO_BROWSER: "true",
};

const userSettings = (): Fields => readUserSettings(join(geminiHome(), "settings.json"));

export const includesFolders = (): boolean =>
  asList(asFields(userSettings().context).includeDirectories).length > 0;

/** The work folder's empty `.env` hides the user's own from Gemini CLI, so that is read here. */
export function geminiEnvironment(): NodeJS.ProcessEnv {
  const saved =
    readUserText(join(geminiHome(), ".env")) ??
    readUserText(join(geminiHome(), "..", ".env")) ??
    "";
  const fromFile = Object.entries(parseEnv(saved)).filter(
    ([name]) => OWN_VARIABLES.test(name) || PROVIDER_VARIABLES.test(name),
  );
  const fromProcess = Object.entries(reviewerEnvironment("google")).filter(
    ([name]) => !/^GEMINI_/i.test(name) || OWN_VARIABLES.test(name),
  );
  return { ...Object.fromEntries([...fromFile, ...fromProcess]), ...GUARDS };
}

/** Gemini CLI has no command that tells, and may keep its login in the system's keychain: then null. */
export function hasLogin(env: NodeJS.ProcessEnv): boolean | null {
  if (env.GEMINI_API_KEY || env.GOOGLE_API_KEY) return true;
  if (existsSync(join(geminiHome(), "oauth_creds.json"))) return true;
  const { auth } = asFields(userSettings().security);
  if (asFields(auth).selectedType) return null;
  return LOGIN_VARIABLES.some((name) => env[name]) ? null : false;
}

const SYSTEM_SETTINGS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/GeminiCli/settings.json",
  win32: "C:\\ProgramData\\gemini-cli\\settings.json",
};

/** Compression never shows in the stream. Clonst turns it off, but an administrator outranks that. */
export function mayCompress(): boolean {
  const path =
    process.env.GEMINI_CLI_SYSTEM_SETTINGS_PATH ||
    (SYSTEM_SETTINGS[process.platform] ?? "/etc/gemini-cli/settings.json");
  return /compressionThreshold|contextManagement|generalistProfile|powerUserProfile/.test(
    readUserText(path) ?? "",
  );
}
