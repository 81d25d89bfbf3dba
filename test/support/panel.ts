// The real Codex, Claude Code and Gemini CLI as reviewers of one server, each on its own scripted model.
import { createSandbox } from "./sandbox.ts";
import { scriptModel, startServer } from "./server.ts";

export async function panelRig(
  t,
  { codex = [], claude = [], gemini = [], config = {}, name = "test" },
) {
  const sandbox = createSandbox(t);
  sandbox.configure(config);
  const models = {
    codex: await scriptModel(sandbox, "codex", codex),
    claude: await scriptModel(sandbox, "claude", claude),
    gemini: await scriptModel(sandbox, "gemini", gemini),
  };
  return {
    sandbox,
    models,
    ...(await startServer(sandbox, { name, env: { ...models.claude.env, ...models.gemini.env } })),
  };
}
