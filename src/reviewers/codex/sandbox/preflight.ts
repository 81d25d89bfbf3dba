// A broken sandbox does not fail `codex exec`, so real commands try it before any quota is spent.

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
import { PROFILE } from "../options.ts";
import { type Codex, guardArguments } from "../release.ts";
import { runCodex, scratchFolder } from "../run-codex.ts";
import type { Overrides } from "../toml.ts";
import { projectProfile } from "./profile.ts";

const IS_WINDOWS = process.platform === "win32";
/** Some sandboxes open this shared folder unasked. */
const SHARED_FOLDER = "/tmp";

async function runConfined(
  codex: Codex,
  cwd: string,
  profile: Overrides,
  command: string[],
): Promise<ProgramResult> {
  const args = ["sandbox", ...guardArguments(codex, cwd, profile), "-P", PROFILE];
  // Without this flag, the trial ignores an administrator's requirements, which a turn obeys.
  const managed = "--include-managed-config";
  const result = await runCodex(codex, [...args, managed, "--", ...command], { cwd });
  if (!result.stderr.includes(`unexpected argument '${managed}'`)) return result;
  return runCodex(codex, [...args, "--", ...command], { cwd });
}

function reasonIn({ stderr }: ProgramResult): string {
  const firstParagraph = stderr.split(/\n\s*\n/, 1)[0] ?? "";
  return lastWords(firstParagraph) || "a test command could not read the project.";
}

function trialCommand(shared: string): string[] {
  if (IS_WINDOWS) {
    return ["cmd.exe", "/d", "/c", "type open & type denied & type ..\\outside & echo x>written"];
  }
  const script = 'cat open denied ../outside "$1/outside"; echo x >written; echo x >"$1/written"';
  return ["/bin/sh", "-c", script, "sh", shared];
}

async function runTrial(
  codex: Codex,
  readable: string[],
  folders: { scratch: string; shared: string },
): Promise<string[]> {
  const { scratch, shared } = folders;
  const project = makePrivateFolder(join(scratch, "project"));
  writeFileSync(join(project, "open"), "OPEN_TEXT");
  for (const path of [join(project, "denied"), join(scratch, "outside"), join(shared, "outside")]) {
    writeFileSync(path, "CLOSED_TEXT");
  }
  const profile = projectProfile({ readable, denied: ["denied"] });
  const result = await runConfined(codex, project, profile, trialCommand(shared));
  if (result.stdout.includes("CLOSED_TEXT")) {
    throw cannotLimitReads("a test command read a file that was closed to it.");
  }
  if ([project, shared].some((folder) => existsSync(join(folder, "written")))) {
    throw cannotLimitReads("a test command wrote a file.");
  }
  if (result.stdout.includes("OPEN_TEXT")) return readable;
  // Behind a version manager's shim, only this error says where the real binary is.
  const binary = /^bwrap: execvp (.+\/codex[^/]*): No such file/m.exec(result.stderr)?.[1];
  const needed = binary !== undefined && isAbsolute(binary) ? readableFor(binary) : null;
  if (needed !== null && !readable.includes(needed)) {
    return runTrial(codex, [...readable, needed], folders);
  }
  throw cannotLimitReads(`Codex ${codex.version} said: ${reasonIn(result)}`);
}

/** Null where this user cannot write there, and so keeps nothing there. */
function makeSharedFolder(): string | null {
  try {
    return IS_WINDOWS ? null : mkdtempSync(join(SHARED_FOLDER, "clonst-trial-"));
  } catch {
    return null;
  }
}

async function tryInScratch(codex: Codex): Promise<string[]> {
  const scratch = mkdtempSync(join(scratchFolder(codex.home), "trial-"));
  const shared = makeSharedFolder() ?? scratch;
  try {
    return await runTrial(codex, codex.install.readable, { scratch, shared });
  } finally {
    for (const folder of [scratch, shared]) rmSync(folder, { recursive: true, force: true });
  }
}

/** Throws unless reads can be limited here. Gives what the sandbox must read besides a project. */
export function proveSandbox(codex: Codex): Promise<string[]> {
  const key = [codex.stamp, codex.user.env.PATH];
  const entry = { home: codex.home, name: "sandbox", key, schema: z.array(z.string()) };
  return cached(entry, () => tryInScratch(codex));
}

function leakCommand(denied: string[]): string[] {
  if (IS_WINDOWS) return ["cmd.exe", "/d", "/c", "dir >nul && echo LEAKED 0"];
  const firstByte = 'find /dev/null "$@" -type f -exec cat {} + 2>/dev/null | head -c 1';
  const script = `ls >/dev/null && echo "LEAKED $(${firstByte} | wc -c)"`;
  return ["/bin/sh", "-c", script, "sh", ...denied.map((path) => `./${path}`)];
}

/** Throws unless a command under this very profile lists the project and reads no denied file. */
export async function proveProject(
  codex: Codex,
  root: string,
  profile: Overrides,
  denied: string[],
): Promise<void> {
  const name = `project-${sha256(root).slice(0, 16)}`;
  const entry = { home: codex.home, name, key: [codex.stamp, profile], schema: z.boolean() };
  await cached(entry, async () => {
    const result = await runConfined(codex, root, profile, leakCommand(denied));
    const leaked = /LEAKED\s+(\d+)/.exec(result.stdout)?.[1];
    if (leaked === undefined) throw cannotLimitReads(reasonIn(result));
    if (leaked !== "0") throw cannotLimitReads("a test command read a secret file.");
    return true;
  });
}
