// The real Codex in a throwaway home, with a model that plays the steps given to each turn.

import { chmodSync, mkdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { runTurn } from "../../src/reviewers/run-turn.ts";
import { loadConfig } from "../../src/settings/load.ts";
import { homeAt } from "../../src/store/home.ts";
import { startChatGptBackend, type Workspace } from "../support/chatgpt-backend.ts";
import { startCodexModel } from "../support/codex-model.ts";
import { createSandbox, pinnedPrograms, writeFiles } from "../support/sandbox.ts";

export const SCHEMA = {
  type: "object",
  properties: { verdict: { type: "string" } },
  required: ["verdict"],
  additionalProperties: false,
};
export const realCodex = join(pinnedPrograms, "codex");

/**
 * Replaces this process's environment until the test ends, so tests that use it run one at a time.
 * With a `workspace`, Codex has a ChatGPT login. Without one, it has a provider of the user's own.
 */
export async function codexRig(t, toml = "", workspace?: Workspace) {
  const box = createSandbox(t);
  const original = { ...process.env };
  const setEnvironment = (env) => {
    for (const name of Object.keys(process.env)) delete process.env[name];
    Object.assign(process.env, env);
  };
  const bin = join(box.home, "own bin");
  setEnvironment({ ...box.env, PATH: bin + delimiter + box.env.PATH });
  box.defer(() => setEnvironment(original));
  let steps = [];
  const nextStep = () => steps.shift();
  const model = await (workspace
    ? startChatGptBackend(nextStep, workspace)
    : startCodexModel(nextStep));
  Object.assign(process.env, model.env);
  box.defer(() => model.close());
  model.configure(box.env.CODEX_HOME, toml);
  const home = homeAt(box.clonstHome);
  let count = 0;

  function newTurn(fields = {}) {
    const folder = join(home.logs, "raw", "review", `turn-${++count}`);
    mkdirSync(folder, { recursive: true });
    const { after, ...rest } = fields;
    return {
      reviewer: "codex",
      folder,
      workFolder: join(home.logs, "raw", "review", "codex"),
      prompt: "Review this.",
      schema: SCHEMA,
      session: after?.session ?? null,
      memo: after?.memo ?? {},
      projectPath: null,
      deadline: Date.now() + 120_000,
      config: loadConfig(home).config,
      home,
      ...rest,
    };
  }
  const play = (script) => void (steps = [...script]);
  /** `fields.after` is the outcome whose session goes on. */
  function turn(script, fields = {}, options = {}) {
    play(script);
    return runTurn(newTurn(fields), options);
  }
  return {
    ...box,
    model,
    workspace,
    clonst: home,
    newTurn,
    play,
    turn,
    /** Has the reviewer run a command in the project. The marker tells a refusal from a sandbox that runs nothing. */
    shell: async (command, fields = {}) => {
      const outcome = await turn([{ command: `${command}; echo RAN_$((1+1))` }, { text: "done" }], {
        projectPath: box.project,
        ...fields,
      });
      const output = model.requests.at(-1)?.toolOutput ?? "";
      if (outcome.failure || !output.includes("RAN_2")) {
        throw new Error(`Did not run: ${JSON.stringify(outcome.failure)} ${output}`);
      }
      return { ...outcome, output };
    },
    /** Puts a shell script first on PATH. */
    install: (name, script) => {
      writeFiles(bin, { [name]: `#!/bin/sh\n${script}\n` });
      chmodSync(join(bin, name), 0o755);
    },
  };
}
