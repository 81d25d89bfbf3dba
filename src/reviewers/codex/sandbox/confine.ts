// The folder and the sandbox of a turn. Each is proved before the model is asked.

import { realpathSync } from "node:fs";
import { join } from "node:path";
import { ClonstError } from "../../../api/error.ts";
import { makePrivateFolder } from "../../../store/home.ts";
import { closedPathsIn } from "../../common/closed-paths.ts";
import type { ShellProject, Turn } from "../../provider.ts";
import { cannotLimitReads, serverForcedOn } from "../errors.ts";
import type { McpServer } from "../mcp-servers.ts";
import type { Codex } from "../release.ts";
import type { Overrides } from "../toml.ts";
import { denialsFor } from "./denials.ts";
import { canRunWithoutFiles } from "./no-files.ts";
import { provePolicy } from "./policy.ts";
import { proveProject, proveSandbox } from "./preflight.ts";
import { projectProfile, READ_ONLY } from "./profile.ts";
import { scriptEffect } from "./wrapper.ts";

export interface Confinement {
  /** What the reviewer's tools can read. */
  reach: "no files" | "its folder" | "every file";
  permissions: Overrides;
  warnings: string[];
}

function refuseForcedServers(servers: McpServer[]): void {
  const forced = servers.find(({ isForcedOn }) => isForcedOn);
  if (forced) throw serverForcedOn(forced.name);
}

/** Throws unless reads can be limited. Gives what the sandbox must read besides the project. */
async function proveLimitedReads(codex: Codex): Promise<string[]> {
  const effect = await scriptEffect(codex);
  const script = `the script ${codex.install.program}`;
  if (effect === "opens reads") {
    throw cannotLimitReads(
      `${script} adds --sandbox read-only, which opens every file to reading.`,
    );
  }
  await provePolicy(codex, projectProfile({ readable: codex.install.readable }));
  if (effect === "unknown") throw cannotLimitReads(`it is not known what ${script} allows.`);
  return proveSandbox(codex);
}

async function withOpenReads(codex: Codex, warning: string): Promise<Confinement> {
  await provePolicy(codex, READ_ONLY);
  return { reach: "every file", permissions: READ_ONLY, warnings: [warning] };
}

/** For a Codex that keeps its tool for editing files, which then only a sandbox holds. */
async function inEmptyFolder(codex: Codex): Promise<Confinement> {
  refuseForcedServers(codex.mcpServers);
  try {
    const readable = await proveLimitedReads(codex);
    return { reach: "its folder", permissions: projectProfile({ readable }), warnings: [] };
  } catch (error) {
    if (!(error instanceof ClonstError) || error.kind !== "sandbox_failed") throw error;
    let warning =
      "Codex cannot limit reads on this machine, so it ran without a shell in its own read-only sandbox.";
    if (!codex.features.includes("view_image")) {
      warning += " This release's tool for opening image files stays on.";
    }
    return withOpenReads(codex, warning);
  }
}

export async function withoutShell(codex: Codex): Promise<Confinement> {
  // A server on this machine cannot start without an execution environment.
  refuseForcedServers(codex.mcpServers.filter(({ isRemote }) => isRemote));
  await scriptEffect(codex);
  if (!(await canRunWithoutFiles(codex))) return inEmptyFolder(codex);
  return { reach: "no files", permissions: READ_ONLY, warnings: [] };
}

export async function withShell(codex: Codex, project: ShellProject): Promise<Confinement> {
  refuseForcedServers(codex.mcpServers);
  await scriptEffect(codex);
  if (project.config.codex_sandbox === "read-only") {
    return withOpenReads(
      codex,
      'codex_sandbox is "read-only": Codex could not write, but it could read every file that this account can, deny_read files included.',
    );
  }
  const root = project.projectPath;
  const readable = await proveLimitedReads(codex);
  const secrets = await closedPathsIn(project, codex.signal);
  const { paths, entries, warnings } = denialsFor(root, secrets, readable);
  const deniedOutside = [...secrets.outside];
  const permissions = projectProfile({ readable, denied: entries, deniedOutside });
  await proveProject(codex, root, permissions, paths);
  return { reach: "its folder", permissions, warnings };
}

/** A resumed session would inherit its folder and its sandbox, so every turn names both anew. */
export async function confine(codex: Codex, turn: Turn): Promise<Confinement & { cwd: string }> {
  const { projectPath } = turn;
  if (projectPath !== null) {
    const confinement = await withShell(codex, { ...turn, projectPath });
    return { ...confinement, cwd: projectPath };
  }
  const confinement = await withoutShell(codex);
  const cwd = realpathSync(makePrivateFolder(join(turn.workFolder, "empty")));
  return { ...confinement, cwd };
}
