import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { asSentence, type Failure } from "../../api/error.ts";
import type { ReviewerProvider } from "../../reviewers/provider.ts";
import { providerFor } from "../../reviewers/table.ts";
import type { Config } from "../../settings/schema.ts";
import { type Home, makePrivateFolder } from "../../store/home.ts";
import { hintForPerson } from "../hints/word.ts";
import type { Check } from "./diagnosis.ts";

async function tryShell(
  provider: ReviewerProvider,
  config: Config,
  home: Home,
): Promise<Failure | null> {
  if (!provider.whyShellIsUnsafe) return null;
  const projectPath = realpathSync(mkdtempSync(join(makePrivateFolder(home.logs), "probe-")));
  try {
    // The patterns are for real projects, and one might match the path of this empty folder.
    return await provider.whyShellIsUnsafe({
      projectPath,
      config: { ...config, deny_read: [] },
      home,
    });
  } finally {
    rmSync(projectPath, { recursive: true, force: true });
  }
}

/** A shell that cannot be confined fails nothing, since reviews then use look-ups. */
function shellCheck(reviewer: string, unsafe: Failure | null, config: Config): Check[] {
  const name = `${reviewer} shell`;
  if (unsafe !== null) {
    const status = config.project_reads === "shell" ? "warning" : "unused";
    const detail = `Reviews use look-ups, which need no shell. ${asSentence(unsafe.message)}`;
    return [{ name, status, detail, fix: hintForPerson(unsafe.hint) }];
  }
  if (reviewer !== "codex" || config.codex_sandbox === "strict") return [];
  const detail = "It cannot write. With --read-project, it can read every file that you can.";
  const fix = "Remove codex_sandbox from config.json. Look-ups then keep secrets closed.";
  return [{ name, status: "warning", detail, fix }];
}

/** `whenBroken` is the status for a reviewer that cannot be confined even without a shell. */
export async function checkConfinement(
  reviewer: string,
  whenBroken: Check["status"],
  config: Config,
  home: Home,
): Promise<Check[]> {
  const name = `${reviewer} sandbox`;
  const provider = await providerFor(reviewer, config);
  const failure = await provider.checkSandbox?.(home);
  if (failure) {
    return [
      { name, status: whenBroken, detail: failure.message, fix: hintForPerson(failure.hint) },
    ];
  }
  const shell = shellCheck(reviewer, await tryShell(provider, config, home), config);
  if (!provider.checkSandbox) return shell;
  return [{ name, status: "ok", detail: "holds on this machine" }, ...shell];
}
