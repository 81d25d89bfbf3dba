import { existsSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../api/error.ts";
import { loadConfig } from "../../settings/load.ts";
import { describeFault, type ResolvedConfig } from "../../settings/resolve.ts";
import { SHARED_FILE } from "../../settings/shared/schema.ts";
import { type Home, makePrivateFolder } from "../../store/home.ts";
import { projectAround } from "../../subject/shared-settings/read.ts";
import { runProgram } from "../../system/program.ts";
import { shellWord } from "../../text/shell-word.ts";
import { VERSION } from "../../version.ts";
import { withTilde } from "../text.ts";
import type { Check } from "./diagnosis.ts";
import { checkReviewers } from "./reviewers.ts";

const OLDEST_NODE = "20.19";

function checkNode(): Check {
  const name = "node";
  const detail = process.versions.node;
  if (detail.localeCompare(OLDEST_NODE, "en", { numeric: true }) >= 0) {
    return { name, status: "ok", detail };
  }
  return { name, status: "failed", detail, fix: `Install Node ${OLDEST_NODE} or later.` };
}

async function checkGit(): Promise<Check> {
  const output = await runProgram("git", ["--version"]);
  const version = /\d+(\.\d+)+/.exec(output?.stdout ?? "")?.[0];
  if (version) return { name: "git", status: "ok", detail: version };
  const detail = "Not on PATH, or it does not start. Only whole files and stdin can be reviewed.";
  return { name: "git", status: "warning", detail, fix: "Install git." };
}

function checkHome(home: Home): Check {
  const name = "home";
  try {
    const probe = mkdtempSync(join(makePrivateFolder(home.logs), "probe-"));
    try {
      writeFileSync(join(probe, "file"), "A full disk still makes folders.");
    } finally {
      rmSync(probe, { recursive: true });
    }
  } catch (error) {
    const fix =
      "Free disk space, make that path writable, or set CLONST_HOME to a writable folder.";
    return {
      name,
      status: "failed",
      detail: `${home.root} cannot be written: ${messageOf(error)}`,
      fix,
    };
  }
  const isShared =
    process.platform !== "win32" &&
    [home.root, home.logs].every((path) => statSync(path).mode & 0o077);
  if (!isShared) return { name, status: "ok", detail: withTilde(home.root) };
  const detail = `Other users can look into ${withTilde(home.logs)}.`;
  return { name, status: "warning", detail, fix: `Run \`chmod 700 ${shellWord(home.root)}\`.` };
}

function checkSettings(home: Home, { faults, slips }: ResolvedConfig): Check[] {
  const name = "settings";
  const path = withTilde(home.config);
  if (faults.length === 0 && slips.length === 0) {
    const detail = existsSync(home.config) ? path : `the defaults; ${path} would change them`;
    return [{ name, status: "ok", detail }];
  }
  return problemsIn(path, { faults, slips });
}

/** Nothing where the folder's repository has no `.clonst.json`, or a sound one. */
async function checkSharedSettings(): Promise<Check[]> {
  const project = await projectAround(process.cwd());
  if (!project) return [];
  const { faults, warnings } = project.shared;
  return problemsIn(withTilde(join(project.root, SHARED_FILE)), { faults, slips: warnings });
}

function problemsIn(
  path: string,
  { faults, slips }: Pick<ResolvedConfig, "faults" | "slips">,
): Check[] {
  const name = "settings";
  const failures = faults.map((fault): Check => ({
    name: fault.reviewer ?? name,
    status: "failed",
    detail: describeFault(fault),
    fix: `Edit ${withTilde(fault.path)}: ${fault.fix}.`,
  }));
  const warnings = slips.map((detail): Check => ({
    name,
    status: "warning",
    detail,
    fix: `Edit ${path}.`,
  }));
  return [...failures, ...warnings];
}

export async function runChecks(home: Home): Promise<Check[]> {
  const resolved = loadConfig(home);
  const storage = checkHome(home);
  const [git, shared, reviewers] = await Promise.all([
    checkGit(),
    checkSharedSettings(),
    checkReviewers(home, resolved, { canWrite: storage.status !== "failed" }),
  ]);
  const self: Check = { name: "clonst", status: "ok", detail: VERSION };
  return [
    self,
    checkNode(),
    git,
    storage,
    ...checkSettings(home, resolved),
    ...shared,
    ...reviewers,
  ];
}
