// A script around Codex, or an administrator's requirements, can outrank Clonst's options. So
// `codex exec` is started with a provider that cannot be asked, and its header shows what holds.

import { NO_PROVIDER } from "../options.ts";
import { type Codex, execFlags, guardArguments } from "../release.ts";
import { runCodex, scratchFolder } from "../run-codex.ts";
import type { Overrides } from "../toml.ts";
import { NO_ENVIRONMENT } from "./no-files.ts";

export interface DryStart {
  /** Such as `read-only`, `workspace-write` or `custom`. Null where Codex printed no header. */
  sandbox: string | null;
  approval: string | null;
  /** Codex's notice that requirements replaced the sandbox or the approval policy. */
  overruled: string | null;
  stderr: string;
}

const OVERRULED =
  /Configured value for `(?:permission|sandbox|approval_policy)\w*` is disallowed.*/;

/** Finds that notice in what Codex printed. */
export const overruledIn = (output: string): string | null => OVERRULED.exec(output)?.[0] ?? null;

export async function dryStart(codex: Codex, permissions: Overrides): Promise<DryStart> {
  const guards = guardArguments(codex, scratchFolder(codex.home), {
    ...NO_PROVIDER,
    ...permissions,
  });
  const args = ["exec", "--ephemeral", ...execFlags(codex), ...guards];
  const env = { ...codex.user.env, ...NO_ENVIRONMENT };
  const { stderr } = await runCodex(codex, [...args, "--disable", "shell_tool", "Say nothing."], {
    env,
  });
  return {
    sandbox: /^sandbox: (\S+)/m.exec(stderr)?.[1] ?? null,
    approval: /^approval: (\S+)/m.exec(stderr)?.[1] ?? null,
    overruled: overruledIn(stderr),
    stderr,
  };
}
