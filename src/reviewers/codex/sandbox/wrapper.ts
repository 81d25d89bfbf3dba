// A script named `codex` may add options such as `--yolo`. They outrank Clonst's in `exec`, and not in `sandbox`.
import { join } from "node:path";
import * as z from "zod";
import { cached } from "../cache.ts";
import { sandboxOverridden } from "../errors.ts";
import {
  disableArguments,
  FIXED_SETTINGS,
  isolation,
  PROFILE,
  settingArguments,
} from "../options.ts";
import { ask, type Codex, scratchFolder } from "../release.ts";

/** Its key is never set, so Codex prints its header and stops before it connects to anything. */
const NO_PROVIDER = {
  name: "none",
  base_url: "http://127.0.0.1:0",
  env_key: "CLONST_KEY_THAT_IS_NEVER_SET",
};

/** Asks for a profile that the header calls "custom permissions". A built-in mode in its place is the script's doing. */
async function forcedMode(codex: Codex): Promise<string | null> {
  const cwd = scratchFolder(codex.home);
  const settings = {
    ...FIXED_SETTINGS,
    ...isolation(cwd, codex.mcpServers),
    model_provider: PROFILE,
    [`model_providers.${PROFILE}`]: NO_PROVIDER,
    default_permissions: PROFILE,
    [`permissions.${PROFILE}.filesystem`]: {
      ":minimal": "read",
      [join(cwd, "..", "unused")]: "write",
    },
  };
  const options = [
    ...settingArguments(settings, codex.dropped),
    ...disableArguments([...codex.features, "shell_tool"]),
  ];
  const { stderr } = await ask(
    codex,
    ["exec", "--ephemeral", "--skip-git-repo-check", ...options, "Say nothing."],
    cwd,
  );
  const approval = /^approval: (?!never)(\S+)/m.exec(stderr)?.[1];
  if (approval !== undefined) return `approval ${approval}`;
  return /^sandbox: (danger-full-access|workspace-write|read-only)/m.exec(stderr)?.[1] ?? null;
}

/** Throws where a script would let the reviewer write. True where it only lifts the limits on reading. */
export async function wrapperOpensReads(codex: Codex): Promise<boolean> {
  const { install, user, home } = codex;
  if (!install.isWrapper) return false;
  const entry = { home, name: "wrapper", key: [install.stamp, user.stamp], schema: z.boolean() };
  return cached(entry, async () => {
    const mode = await forcedMode(codex);
    if (mode === null || mode === "read-only") return mode !== null;
    throw sandboxOverridden(
      `The script ${install.program} starts Codex with ${mode}, which would let the reviewer write.`,
    );
  });
}
