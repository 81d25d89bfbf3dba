// A broken sandbox does not fail `codex exec`, so it is tried with real commands before any quota is spent.
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import * as z from "zod";
import { makePrivateFolder } from "../../../store/home.ts";
import type { ProgramResult } from "../../../system/program.ts";
import { sha256 } from "../../../text/hash.ts";
import { lastWords } from "../../common/cli.ts";
import { cached } from "../cache.ts";
import { cannotLimitReads } from "../errors.ts";
import { readableFor } from "../install.ts";
import {
  disableArguments,
  isolation,
  PROFILE,
  type Settings,
  settingArguments,
  tableOf,
} from "../options.ts";
import { ask, type Codex, scratchFolder } from "../release.ts";
import { wrapperOpensReads } from "./wrapper.ts";

export const profileSettings = (
  readable: string[],
  denied: string[] = [],
  deniedOutside: string[] = [],
): Settings => ({
  default_permissions: PROFILE,
  [`permissions.${PROFILE}.filesystem`]: {
    ...tableOf([":minimal", ...readable], "read"),
    ...tableOf(deniedOutside, "deny"),
    ":workspace_roots": { ".": "read", ...tableOf(denied, "deny") },
  },
});

function runConfined(
  codex: Codex,
  cwd: string,
  profile: Settings,
  command: string[],
): Promise<ProgramResult> {
  const settings = settingArguments({ ...isolation(cwd, codex.mcpServers), ...profile });
  return ask(
    codex,
    ["sandbox", ...settings, ...disableArguments(codex.features), "-P", PROFILE, "--", ...command],
    cwd,
  );
}

const reasonIn = (result: ProgramResult): string =>
  lastWords(result.stderr.split(/\n\s*\n/, 1)[0] ?? "") ||
  "a test command could not read the project.";

const TRIAL =
  process.platform === "win32"
    ? ["cmd.exe", "/d", "/c", "type open & type denied & type ..\\outside & echo x>written"]
    : ["/bin/sh", "-c", "cat open denied ../outside; echo x >written"];

async function tryInScratch(codex: Codex, readable: string[], scratch: string): Promise<string[]> {
  const project = makePrivateFolder(join(scratch, "project"));
  writeFileSync(join(project, "open"), "OPEN_TEXT");
  writeFileSync(join(project, "denied"), "CLOSED_TEXT");
  writeFileSync(join(scratch, "outside"), "CLOSED_TEXT");
  const result = await runConfined(codex, project, profileSettings(readable, ["denied"]), TRIAL);
  if (result.stdout.includes("CLOSED_TEXT")) {
    throw cannotLimitReads("a test command read a file that was closed to it.");
  }
  if (existsSync(join(project, "written"))) throw cannotLimitReads("a test command wrote a file.");
  if (result.stdout.includes("OPEN_TEXT")) return readable;
  // Behind a version manager's shim, only this error says where the real binary is.
  const binary = /^bwrap: execvp (.+\/codex[^/]*): No such file/m.exec(result.stderr)?.[1];
  const needed = binary !== undefined && isAbsolute(binary) ? readableFor(binary) : null;
  if (needed !== null && !readable.includes(needed)) {
    return tryInScratch(codex, [...readable, needed], scratch);
  }
  throw cannotLimitReads(`Codex ${codex.version} said: ${reasonIn(result)}`);
}

/** Throws unless reads can be limited on this machine. Gives what the sandbox must read besides the project. */
export async function proveSandbox(codex: Codex): Promise<string[]> {
  if (await wrapperOpensReads(codex)) {
    throw cannotLimitReads(
      `the script ${codex.install.program} adds --sandbox read-only, which opens every file to reading.`,
    );
  }
  const scratch = mkdtempSync(join(scratchFolder(codex.home), "trial-"));
  try {
    return await tryInScratch(codex, codex.install.readable, scratch);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

export function provenSandbox(codex: Codex): Promise<string[]> {
  const key = [codex.install.stamp, codex.user.stamp, codex.user.env.PATH];
  return cached({ home: codex.home, name: "sandbox", key, schema: z.array(z.string()) }, () =>
    proveSandbox(codex),
  );
}

/** Throws unless commands start under this very profile, can list the project, and get no byte of a denied file. */
export async function proveProject(
  codex: Codex,
  root: string,
  profile: Settings,
  denied: string[],
): Promise<void> {
  const key = [codex.install.stamp, codex.user.stamp, profile];
  await cached(
    { home: codex.home, name: `project-${sha256(root).slice(0, 16)}`, key, schema: z.boolean() },
    async () => {
      const files = denied.map((path) => `./${path}`);
      const script =
        'ls >/dev/null && echo "LEAKED $(find /dev/null "$@" -type f -exec cat {} + 2>/dev/null | head -c 1 | wc -c)"';
      const command =
        process.platform === "win32"
          ? ["cmd.exe", "/d", "/c", "dir >nul && echo LEAKED 0"]
          : ["/bin/sh", "-c", script, "sh", ...files];
      const result = await runConfined(codex, root, profile, command);
      const leaked = /LEAKED\s+(\d+)/.exec(result.stdout)?.[1];
      if (leaked === undefined) throw cannotLimitReads(reasonIn(result));
      if (leaked !== "0") {
        throw cannotLimitReads("a test command read a file that matches deny_read.");
      }
      return true;
    },
  );
}
