import { realpathSync } from "node:fs";
import { join } from "node:path";
import { ClonstError } from "../../../api/error.ts";
import { makePrivateFolder } from "../../../store/home.ts";
import { findSecrets } from "../../common/find-secrets.ts";
import { privatePaths } from "../../common/private-paths.ts";
import type { Turn } from "../../provider.ts";
import { settingArguments } from "../options.ts";
import type { Codex } from "../release.ts";
import { denialsFor } from "./denials.ts";
import { profileSettings, provenSandbox, proveProject } from "./preflight.ts";
import { wrapperOpensReads } from "./wrapper.ts";

export interface Confinement {
  cwd: string;
  args: string[];
  warnings: string[];
}

const READ_ONLY = ["--sandbox", "read-only"];
const NO_SHELL = ["--disable", "shell_tool"];

async function subjectAlone(codex: Codex, turn: Turn): Promise<Confinement> {
  const cwd = realpathSync(makePrivateFolder(join(turn.workFolder, "empty")));
  try {
    return {
      cwd,
      args: [...NO_SHELL, ...settingArguments(profileSettings(await provenSandbox(codex)))],
      warnings: [],
    };
  } catch (error) {
    if (!(error instanceof ClonstError) || error.kind !== "sandbox_failed") throw error;
    const warning =
      "Codex cannot limit reads on this machine, so it ran without a shell in its own read-only sandbox.";
    const images = codex.features.includes("view_image")
      ? ""
      : " This release's tool for opening image files stays on.";
    return { cwd, args: [...NO_SHELL, ...READ_ONLY], warnings: [warning + images] };
  }
}

async function projectAlone(codex: Codex, turn: Turn, root: string): Promise<Confinement> {
  const readable = await provenSandbox(codex);
  const secrets = await findSecrets(
    root,
    turn.config.deny_read,
    privatePaths(turn.home),
    codex.signal,
  );
  const { paths, entries, warnings } = denialsFor(root, secrets, readable);
  const profile = profileSettings(readable, entries, [...secrets.outside]);
  await proveProject(codex, root, profile, paths);
  return { cwd: root, args: settingArguments(profile), warnings };
}

/** The folder and the sandbox of a turn. A resumed session would inherit both, so every turn names them anew. */
export async function confine(codex: Codex, turn: Turn): Promise<Confinement> {
  // Outside the fallback below, since no sandbox at all is left under a script that allows writes.
  await wrapperOpensReads(codex);
  if (turn.projectPath === null) return subjectAlone(codex, turn);
  if (turn.config.codex_sandbox === "strict") return projectAlone(codex, turn, turn.projectPath);
  const warning =
    'codex_sandbox is "read-only": Codex could not write, but it could read every file that this account can, deny_read files included.';
  return { cwd: turn.projectPath, args: READ_ONLY, warnings: [warning] };
}
