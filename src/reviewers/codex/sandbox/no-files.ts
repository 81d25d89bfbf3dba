// Without a shell, Codex still offers a tool that edits files, and an administrator can force a
// sandbox that lets it. Without an execution environment, no tool reaches any file.

import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { cached } from "../cache.ts";
import { NO_PROVIDER } from "../options.ts";
import { type Codex, guardArguments } from "../release.ts";
import { runCodex, scratchFolder } from "../run-codex.ts";

export const NO_ENVIRONMENT = { CODEX_EXEC_SERVER_URL: "none" };

/** What Codex would tell a model names a working folder only where it has an environment. */
async function showsNoFolder(codex: Codex, env: NodeJS.ProcessEnv): Promise<boolean> {
  const guards = guardArguments(codex, scratchFolder(codex.home), {
    ...NO_PROVIDER,
    include_environment_context: true,
  });
  const { stdout } = await runCodex(codex, [...guards, "debug", "prompt-input"], {
    env: { ...env, ...NO_ENVIRONMENT },
  });
  const context = /<environment_context>.*<\/environment_context>/.exec(stdout)?.[0];
  return context !== undefined && !context.includes("<cwd>");
}

async function tryVariable(codex: Codex): Promise<boolean> {
  if (codex.user.carried === null) return showsNoFolder(codex, codex.user.env);
  // `codex debug` lacks `--ignore-user-config`, and an empty home has the same effect.
  const emptyHome = mkdtempSync(join(scratchFolder(codex.home), "home-"));
  try {
    return await showsNoFolder(codex, { ...codex.user.env, CODEX_HOME: emptyHome });
  } finally {
    rmSync(emptyHome, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Whether `NO_ENVIRONMENT` reaches this Codex, past any script, and is obeyed. */
export function canRunWithoutFiles(codex: Codex): Promise<boolean> {
  const entry = { home: codex.home, name: "no-files", key: codex.stamp, schema: z.boolean() };
  return cached(entry, () => tryVariable(codex));
}
