// Asks the installed release what it supports. Nothing here starts a model.

import { realpathSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { userMust } from "../../api/hints.ts";
import { type Home, makePrivateFolder } from "../../store/home.ts";
import { type ProgramResult, runProgram } from "../../system/program.ts";
import { notInstalled, versionIn } from "../common/cli.ts";
import { jsonAfterBanner } from "../common/json.ts";
import { cached } from "./cache.ts";
import { CODEX } from "./cli.ts";
import { codexFailed, guardRefused } from "./errors.ts";
import { findInstall, type Install } from "./install.ts";
import * as options from "./options.ts";
import { readUserSettings, type UserSettings } from "./user-settings.ts";

const releaseSchema = z.object({
  version: z.string(),
  /** The optional flags and settings that it lacks. */
  dropped: z.array(z.string()),
  /** The unwanted features that it has. */
  features: z.array(z.string()),
  mcpServers: z.array(z.string()),
});
type Release = z.infer<typeof releaseSchema>;

interface Caller {
  install: Install;
  user: UserSettings;
  home: Home;
  signal: AbortSignal | undefined;
}
export type Codex = Caller & Release;

export const scratchFolder = (home: Home): string =>
  realpathSync(makePrivateFolder(join(home.logs, "cache")));

export async function ask(
  { install, user, signal }: Caller,
  args: string[],
  cwd: string,
): Promise<ProgramResult> {
  const result = await runProgram(install.program, args, { cwd, env: user.env, signal });
  if (result === null) throw notInstalled(CODEX);
  return result;
}

const unusable = (result: ProgramResult): Error =>
  codexFailed(
    result.stderr || result.stdout,
    userMust("fix what this message names; `codex mcp list` shows whether Codex starts"),
  );

function switchableFeatures(list: string, version: string): string[] {
  const rows = new Map(list.split("\n").map((line) => [line.split(" ", 1)[0], line]));
  const missing = options.GUARDED_FEATURES.find(
    (name) => !rows.has(name) || /removed\s+true/.test(rows.get(name) ?? ""),
  );
  if (missing !== undefined) throw guardRefused(`--disable ${missing}`, version);
  return options.UNWANTED_FEATURES.filter(
    (name) => !/\s(removed|deprecated)\s|^$/.test(rows.get(name) ?? ""),
  );
}

/** Lists the MCP servers under the settings of a turn, which also shows the settings that this release refuses. */
async function trySettings(caller: Caller, release: Release, cwd: string): Promise<Release> {
  const settings = {
    ...options.FIXED_SETTINGS,
    // Servers that are known already are switched off, so that the listing contacts none.
    ...options.isolation(cwd, caller.user.mcpServers),
    include_environment_context: false,
  };
  const args = [
    ...options.settingArguments(settings, release.dropped),
    ...options.disableArguments(release.features),
  ];
  const result = await ask(caller, [...args, "mcp", "list", "--json"], cwd);
  const servers = z.array(z.object({ name: z.string() })).safeParse(jsonAfterBanner(result.stdout));
  if (result.exitCode === 0 && servers.success) {
    return { ...release, mcpServers: servers.data.map(({ name }) => name) };
  }
  // An older release may give a key another type, and then names its table.
  const named =
    options.refusedOption(result.stderr) ??
    /invalid type[^]*\bin `([^`]+)`/.exec(result.stderr)?.[1];
  const key = Object.keys(settings).find((known) => `${known}.`.startsWith(`${named}.`));
  if (key === undefined || release.dropped.includes(key)) throw unusable(result);
  if (!options.OPTIONAL.has(key)) throw guardRefused(key, release.version);
  return trySettings(caller, { ...release, dropped: [...release.dropped, key] }, cwd);
}

async function inspect(caller: Caller): Promise<Release> {
  const cwd = scratchFolder(caller.home);
  const [about, help, list] = await Promise.all([
    ask(caller, ["--version"], cwd),
    ask(caller, ["exec", "--help"], cwd),
    ask(caller, ["features", "list"], cwd),
  ]);
  if (help.exitCode !== 0) throw unusable(help);
  const version = versionIn(about.stdout) ?? "(version unknown)";
  const offered = new Set(help.stdout.match(/--[\w-]+/g));
  const dropped = options.FLAGS.filter((flag) => !offered.has(flag));
  const guard = dropped.find((flag) => !options.OPTIONAL.has(flag));
  if (guard !== undefined) throw guardRefused(guard, version);
  if (list.exitCode !== 0) throw unusable(list);
  const features = switchableFeatures(list.stdout, version);
  return trySettings(caller, { version, dropped, features, mcpServers: [] }, cwd);
}

/** The installed Codex. Throws where it is missing, or lacks an option that guards a promise. */
export async function openCodex(home: Home, signal?: AbortSignal): Promise<Codex> {
  const install = findInstall();
  if (install === null) throw notInstalled(CODEX);
  const caller = { install, user: readUserSettings(), home, signal };
  const key = [
    install.stamp,
    caller.user.stamp,
    options.FLAGS,
    options.FIXED_SETTINGS,
    options.UNWANTED_FEATURES,
  ];
  const release = await cached({ home, name: "release", key, schema: releaseSchema }, () =>
    inspect(caller),
  );
  return { ...caller, ...release };
}
