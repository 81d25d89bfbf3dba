// `--restricted` ignores the user's settings.
// This carries over their login, provider, model and effort, and no more.

import { join } from "node:path";
import { type Fields, asFields, asList, asText } from "../common/events.ts";
import { claudeHome } from "../common/private-paths.ts";
import { readUserSettings } from "../common/user-files.ts";
import { reviewerEnvironment } from "../env.ts";

const KEPT_SETTINGS = new Set([
  "model",
  "modelOverrides",
  "modelSettings",
  "effortLevel",
  "alwaysThinkingEnabled",
  "apiKeyHelper",
  "awsAuthRefresh",
  "awsCredentialExport",
  "gcpAuthRefresh",
  // The user's choice of how long their transcripts are kept must hold in this run too.
  "cleanupPeriodDays",
]);

/** Claude Code's own variables that pass. Others join the author's conversation, or add reach. */
const OWN_VARIABLES =
  /^CLAUDE_(CONFIG_DIR|CODE_(USE_(BEDROCK|VERTEX|FOUNDRY|MANTLE|ANTHROPIC_\w+)|SKIP_\w+_AUTH|OAUTH_\w+|CLIENT_(CERT|KEY\w*)|CERT_STORE|PROXY_\w+|API_KEY_HELPER_TTL_MS|EFFORT_LEVEL|MAX_\w+|AUTO_COMPACT_WINDOW|DISABLE_\w+|GIT_BASH_PATH|TMPDIR))$/i;
const PROVIDER_VARIABLES =
  /^((ANTHROPIC|AWS|AZURE(?!_OPENAI)|VERTEX_REGION|CLOUD_ML|DISABLE)_\w+|GOOGLE_(APPLICATION_CREDENTIALS|CLOUD_PROJECT)|GCLOUD_PROJECT|(HTTPS?|ALL|NO)_PROXY|NODE_EXTRA_CA_CERTS|API_TIMEOUT_MS|MAX_THINKING_TOKENS|DO_NOT_TRACK)$/i;

const GUARDS = {
  // Otherwise `@path` in reviewed text attaches that file.
  CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
  // Otherwise the commit subjects of any enclosing repository are sent.
  CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS: "1",
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
  // Otherwise a refused review is sent again, and the model is told to leave out what was stopped.
  // That may be a finding, so the second answer could be a false approval.
  CLAUDE_CODE_DISABLE_REFUSAL_RETRY: "1",
  // Otherwise a refused review is sent again, to another model.
  CLAUDE_CODE_DISABLE_REFUSAL_FALLBACK: "1",
};

export interface Inherited {
  env: NodeJS.ProcessEnv;
  settings: Fields;
  /** The user's own rules against reading files. */
  deniedReads: string[];
  effort: string | null;
}

const stringified = (value: unknown): string =>
  typeof value === "string" ? value : JSON.stringify(value);

function environmentFor(user: Fields): NodeJS.ProcessEnv {
  const fromProcess = Object.entries(reviewerEnvironment("anthropic")).filter(
    ([name]) => !/^CLAUDE/i.test(name) || OWN_VARIABLES.test(name),
  );
  // These may be keys, so they travel in the environment and never in a file.
  const fromSettings = Object.entries(asFields(user.env))
    .filter(([name]) => OWN_VARIABLES.test(name) || PROVIDER_VARIABLES.test(name))
    .map(([name, value]): [string, string] => [name, stringified(value)]);
  return { ...Object.fromEntries([...fromProcess, ...fromSettings]), ...GUARDS };
}

export function inheritFromUser(): Inherited {
  const user = readUserSettings(join(claudeHome(), "settings.json"));
  const env = environmentFor(user);
  const denyRules = asList(asFields(user.permissions).deny).map(stringified);
  return {
    env,
    settings: Object.fromEntries(Object.entries(user).filter(([key]) => KEPT_SETTINGS.has(key))),
    deniedReads: denyRules.filter((rule) => /^Read\([^!].*\)$/.test(rule)),
    effort: asText(env.CLAUDE_CODE_EFFORT_LEVEL) ?? asText(user.effortLevel),
  };
}
