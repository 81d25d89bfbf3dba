// Runs turns of any reviewer in this process, with its real program, a scripted model and a throwaway home.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { runTurn } from "../../src/reviewers/run-turn.ts";
import { configSchema } from "../../src/settings/schema.ts";
import { homeAt } from "../../src/store/home.ts";
import { createSandbox } from "../support/sandbox.ts";
import { scriptModel } from "../support/server.ts";

export const APPROVAL = '{"required_changes":[],"verdict":"APPROVED"}';
const VENDORS = new Set(["codex", "claude", "gemini"]);

function replaceEnvironment(env) {
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
}

export async function reviewerRig(t, reviewer) {
  const sandbox = createSandbox(t);
  let queue = [];
  const nextReply = () => queue.shift();
  const model = VENDORS.has(reviewer) ? await scriptModel(sandbox, reviewer, nextReply) : undefined;
  const before = { ...process.env };
  replaceEnvironment({ ...sandbox.env, ...model?.env });
  sandbox.defer(() => replaceEnvironment(before));
  let count = 0;

  function newTurn({ config = {}, home = sandbox.clonstHome, ...rest } = {}) {
    const folder = join(home, "logs", `turn-${++count}`);
    mkdirSync(folder, { recursive: true });
    return {
      reviewer,
      folder,
      workFolder: join(home, "logs", "work, of the reviewer"),
      prompt: "Review this.",
      schema: { type: "object" },
      session: null,
      projectPath: null,
      memo: {},
      deadline: Date.now() + 120_000,
      config: configSchema.parse(config),
      home: homeAt(home),
      ...rest,
    };
  }

  function start(replies, turn, options = {}) {
    queue = [...replies];
    return runTurn(turn, options);
  }

  return {
    ...sandbox,
    model,
    newTurn,
    start,
    run: (replies, overrides = {}) => start(replies, newTurn(overrides)),
    sent: () => JSON.stringify(model.requests.map((request) => request.body)),
  };
}
