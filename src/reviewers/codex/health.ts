import { homedir } from "node:os";
import { type Failure, toClonstError } from "../../api/error.ts";
import { advice, several, userMust } from "../../api/hints.ts";
import type { Config } from "../../settings/schema.ts";
import type { Home } from "../../store/home.ts";
import { runProgram } from "../../system/program.ts";
import { installedHealth, lastWords } from "../common/cli.ts";
import type { Health } from "../provider.ts";
import { forgetCache } from "./cache.ts";
import { CODEX } from "./cli.ts";
import { keyHint } from "./errors.ts";
import { findInstall } from "./install.ts";
import { openCodex } from "./release.ts";
import { proveSandbox } from "./sandbox/preflight.ts";
import { wrapperOpensReads } from "./sandbox/wrapper.ts";
import { readUserSettings, type UserSettings } from "./user-settings.ts";

async function login(
  program: string,
  { ownProvider, env }: UserSettings,
): Promise<Pick<Health, "logged_in" | "hint">> {
  // `codex login status` says "Not logged in" for a provider of the user's own, and for a key in the environment.
  if (ownProvider?.keyVariable && !env[ownProvider.keyVariable]) {
    return { logged_in: null, hint: keyHint(ownProvider.keyVariable) };
  }
  if (ownProvider !== null || env.CODEX_API_KEY) return { logged_in: null, hint: null };
  const status = await runProgram(program, ["login", "status"], { env, cwd: homedir() });
  if (status?.exitCode === 0) return { logged_in: true, hint: null };
  const said = lastWords(`${status?.stdout}${status?.stderr}`);
  if (/not logged in/i.test(said)) return { logged_in: false, hint: CODEX.loginHint };
  return {
    logged_in: null,
    hint: several(userMust("fix what `codex login status` reports"), advice(said)),
  };
}

export async function health(): Promise<Health> {
  const program = findInstall()?.program ?? CODEX.program;
  const user = readUserSettings();
  const [installed, account] = await Promise.all([
    installedHealth(CODEX, user.env, program),
    login(program, user),
  ]);
  return installed.available ? { ...installed, ...account } : installed;
}

/** Asks Codex afresh: a cached success would hide what the user came to find. */
export async function checkSandbox(config: Config, home: Home): Promise<Failure | null> {
  try {
    forgetCache(home);
    const codex = await openCodex(home);
    await wrapperOpensReads(codex);
    if (config.codex_sandbox === "strict") await proveSandbox(codex);
    return null;
  } catch (error) {
    return toClonstError(error).failure;
  }
}
