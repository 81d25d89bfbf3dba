// Asks the installed release what it supports. Nothing here starts a model.

import * as z from "zod";
import { ClonstError } from "../../api/error.ts";
import type { Home } from "../../store/home.ts";
import type { ProgramResult } from "../../system/program.ts";
import { versionIn } from "../common/cli.ts";
import { notInstalled } from "../common/installed.ts";
import { cached } from "./cache.ts";
import { CODEX } from "./cli.ts";
import { guardRefused } from "./errors.ts";
import { findInstall } from "./install.ts";
import { mcpServerSchema, serversListed } from "./mcp-servers.ts";
import * as options from "./options.ts";
import { startFailure } from "./output/failure.ts";
import { pushedServers, pushedStamp } from "./pushed-config.ts";
import { type InstalledCodex, runCodex, scratchFolder } from "./run-codex.ts";
import { overrideArguments, type Overrides } from "./toml.ts";
import { readUserConfig } from "./user-config.ts";

const releaseSchema = z.object({
  version: z.string(),
  /** The optional flags and keys that it lacks. */
  dropped: z.array(z.string()),
  /** The unwanted features that it has. */
  features: z.array(z.string()),
  mcpServers: z.array(mcpServerSchema),
});
type Release = z.infer<typeof releaseSchema>;

export interface Codex extends InstalledCodex, Release {
  /** Changes with the program, the user's configuration and an administrator's. */
  stamp: string;
}

const cannotStart = ({ user }: InstalledCodex, result: ProgramResult): ClonstError =>
  ClonstError.from(
    startFailure(result.stderr || result.stdout, user.ownProvider?.keyVariable ?? null),
  );

function switchableFeatures(list: string, version: string): string[] {
  const rows = new Map(list.split("\n").map((line) => [line.split(" ", 1)[0], line]));
  for (const name of options.GUARDED_FEATURES) {
    const row = rows.get(name);
    const isAlwaysOn = row === undefined || /removed\s+true/.test(row);
    if (isAlwaysOn) throw guardRefused(`--disable ${name}`, version);
  }
  return options.UNWANTED_FEATURES.filter((name) => {
    const row = rows.get(name);
    return row !== undefined && !/\s(removed|deprecated)\s/.test(row);
  });
}

/** An older release may give a key another type, and then its error names the key's table. */
function refusedKey(stderr: string, overrides: Overrides): string | undefined {
  const named = options.refusedOption(stderr) ?? /invalid type[^]*\bin `([^`]+)`/.exec(stderr)?.[1];
  return Object.keys(overrides).find((key) => `${key}.`.startsWith(`${named}.`));
}

/** Lists the MCP servers under the options of a turn, which also shows the keys that are refused. */
async function withMcpServers(codex: InstalledCodex, release: Release): Promise<Release> {
  // Servers that are known already are switched off, so that the listing does not contact them.
  const known = [...pushedServers(codex.user.codexHome), ...codex.user.mcpServers];
  const overrides = {
    ...options.FIXED_OVERRIDES,
    ...options.isolation(scratchFolder(codex.home), known),
    include_environment_context: false,
  };
  const result = await runCodex(codex, [
    ...overrideArguments(overrides, release.dropped),
    ...options.disableArguments(release.features),
    "mcp",
    "list",
    "--json",
  ]);
  const mcpServers = serversListed(result.stdout, known);
  if (result.exitCode === 0 && mcpServers !== null) return { ...release, mcpServers };
  const key = refusedKey(result.stderr, overrides);
  if (key === undefined || release.dropped.includes(key)) throw cannotStart(codex, result);
  if (!options.OPTIONAL.has(key)) throw guardRefused(key, release.version);
  return withMcpServers(codex, { ...release, dropped: [...release.dropped, key] });
}

async function inspect(codex: InstalledCodex): Promise<Release> {
  const [about, help, list] = await Promise.all([
    runCodex(codex, ["--version"]),
    runCodex(codex, ["exec", "--help"]),
    runCodex(codex, ["features", "list"]),
  ]);
  if (help.exitCode !== 0) throw cannotStart(codex, help);
  const version = versionIn(about.stdout) ?? "(version unknown)";
  const offered = new Set(help.stdout.match(/--[\w-]+/g));
  const dropped = options.FLAGS.filter((flag) => !offered.has(flag));
  const guard = dropped.find((flag) => !options.OPTIONAL.has(flag));
  if (guard !== undefined) throw guardRefused(guard, version);
  if (list.exitCode !== 0) throw cannotStart(codex, list);
  const features = switchableFeatures(list.stdout, version);
  return withMcpServers(codex, { version, dropped, features, mcpServers: [] });
}

/** The installed Codex. Throws where it is missing, or lacks an option that guards a promise. */
export async function openCodex(home: Home, signal?: AbortSignal): Promise<Codex> {
  const install = findInstall();
  if (install === null) throw notInstalled(CODEX);
  const user = readUserConfig();
  const codex = { install, user, home, signal };
  const asked = [options.FLAGS, options.FIXED_OVERRIDES, options.UNWANTED_FEATURES];
  const key = [install.stamp, user.stamp, asked];
  const stored = await cached({ home, name: "release", key, schema: releaseSchema }, () =>
    inspect(codex),
  );
  // The listing also makes Codex fetch the administrator's settings, where its copy is too old.
  const release = user.mayBeManaged ? await withMcpServers(codex, stored) : stored;
  const stamp = [install.stamp, user.stamp, pushedStamp(user.codexHome)].join(" ");
  return { ...codex, ...release, stamp };
}

/** The options that guard every start of Codex in `cwd`, followed by `more`. */
export function guardArguments(codex: Codex, cwd: string, more: Overrides = {}): string[] {
  const overrides = {
    ...codex.user.carried?.overrides,
    ...options.FIXED_OVERRIDES,
    ...options.isolation(cwd, codex.mcpServers),
    ...more,
  };
  return [
    ...overrideArguments(overrides, codex.dropped),
    ...options.disableArguments(codex.features),
  ];
}

/** The flags that guard every `codex exec`. */
export function execFlags({ user }: Codex): string[] {
  const flags = ["--skip-git-repo-check", "--ignore-rules"];
  return user.carried === null ? flags : [...flags, "--ignore-user-config"];
}
