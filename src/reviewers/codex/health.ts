import { homedir } from "node:os";
import { type Failure, toClonstError } from "../../api/error.ts";
import { userMust } from "../../api/hints.ts";
import type { Home } from "../../store/home.ts";
import { runProgram } from "../../system/program.ts";
import { lastWords } from "../common/cli.ts";
import { sandboxFailureOf } from "../common/failures.ts";
import { installedHealth } from "../common/installed.ts";
import type { Health, ShellProject } from "../provider.ts";
import { forgetCache } from "./cache.ts";
import { CODEX } from "./cli.ts";
import { setKeyAction } from "./errors.ts";
import { findInstall } from "./install.ts";
import { openCodex } from "./release.ts";
import { withoutShell, withShell } from "./sandbox/confine.ts";
import { readUserConfig, type UserConfig } from "./user-config.ts";

type Login = Pick<Health, "logged_in" | "hint">;

async function checkLogin(program: string, { ownProvider, env }: UserConfig): Promise<Login> {
  const keyVariable = ownProvider?.keyVariable;
  if (keyVariable && !env[keyVariable]) {
    return { logged_in: null, hint: userMust(setKeyAction(keyVariable)) };
  }
  // `codex login status` says "Not logged in" for both of these, although they work.
  if (ownProvider !== null || env.CODEX_API_KEY) return { logged_in: null, hint: null };
  const status = await runProgram(program, ["login", "status"], { env, cwd: homedir() });
  if (status?.exitCode === 0) return { logged_in: true, hint: null };
  const said = lastWords(`${status?.stdout}${status?.stderr}`);
  if (/not logged in/i.test(said)) return { logged_in: false, hint: userMust(CODEX.loginAction) };
  return { logged_in: null, hint: userMust(`fix what \`codex login status\` reports: ${said}`) };
}

export async function health(): Promise<Health> {
  const program = findInstall()?.program ?? CODEX.program;
  const user = readUserConfig();
  const [installed, login] = await Promise.all([
    installedHealth(CODEX, user.env, program),
    checkLogin(program, user),
  ]);
  return installed.available ? { ...installed, ...login } : installed;
}

/** Asks Codex afresh: a cached success would hide what the user came to find. */
export async function checkSandbox(home: Home): Promise<Failure | null> {
  try {
    forgetCache(home);
    await withoutShell(await openCodex(home));
    return null;
  } catch (error) {
    return toClonstError(error).failure;
  }
}

export function whyShellIsUnsafe(
  project: ShellProject,
  signal?: AbortSignal,
): Promise<Failure | null> {
  return sandboxFailureOf(async () => withShell(await openCodex(project.home, signal), project));
}
