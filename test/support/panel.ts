// The real Codex, Claude Code and Gemini CLI as reviewers of one server, each on its own scripted model.
import { startClaudeModel } from "./claude-model.ts";
import { startGeminiModel } from "./gemini-model.ts";
import { createSandbox } from "./sandbox.ts";
import { scriptCodex, scriptOf, startServer } from "./server.ts";

export async function panelRig(
  t,
  { codex = [], claude = [], gemini = [], config = {}, name = "test" },
) {
  const sandbox = createSandbox(t);
  sandbox.configure(config);
  const models = {
    codex: await scriptCodex(sandbox, codex),
    claude: await startClaudeModel(scriptOf(claude)),
    gemini: await startGeminiModel(scriptOf(gemini)),
  };
  sandbox.defer(() => Promise.all([models.claude.close(), models.gemini.close()]));
  models.gemini.configure(sandbox.home);
  return {
    sandbox,
    models,
    ...(await startServer(sandbox, { name, env: { ...models.claude.env, ...models.gemini.env } })),
  };
}
