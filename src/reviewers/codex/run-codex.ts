import { realpathSync } from "node:fs";
import { join } from "node:path";
import { type Home, makePrivateFolder } from "../../store/home.ts";
import { type ProgramResult, runProgram } from "../../system/program.ts";
import { notInstalled } from "../common/installed.ts";
import { CODEX } from "./cli.ts";
import type { Install } from "./install.ts";
import type { UserConfig } from "./user-config.ts";

export interface InstalledCodex {
  install: Install;
  user: UserConfig;
  home: Home;
  signal: AbortSignal | undefined;
}

export const scratchFolder = (home: Home): string =>
  realpathSync(makePrivateFolder(join(home.logs, "cache")));

/** Runs a short command of Codex's that starts no model. By default it runs outside any project. */
export async function runCodex(
  { install, user, home, signal }: InstalledCodex,
  args: string[],
  { cwd = scratchFolder(home), env = user.env } = {},
): Promise<ProgramResult> {
  const result = await runProgram(install.program, args, { cwd, env, signal });
  if (result === null) throw notInstalled(CODEX);
  return result;
}
