// The real `claude` program in a throwaway home, on a scripted model.
import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { startClaudeModel } from "../support/claude-model.ts";
import { builtProgram, createSandbox, repositoryRoot } from "../support/sandbox.ts";
import { scriptCodex } from "../support/server.ts";

export const readJson = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {});

/** Lays out the built package as npm would, and returns its program. */
export function copyPackage(folder) {
  for (const name of [
    ...readJson(join(repositoryRoot, "package.json")).files,
    "package.json",
    "LICENSE",
  ]) {
    cpSync(join(repositoryRoot, name), join(folder, name), { recursive: true });
  }
  return join(folder, "dist", "index.js");
}

export async function claudeRig(t, codexScript = []) {
  const sandbox = createSandbox(t);
  const codex = await scriptCodex(sandbox, codexScript);
  let replies = [];
  const model = await startClaudeModel((request) => {
    const reply = replies.shift() ?? { text: "Nothing more." };
    return typeof reply === "function" ? reply(request) : reply;
  });
  sandbox.defer(() => model.close());
  // With a temporary folder of its own, neither the checkout nor the sandbox is in one.
  const temporary = join(sandbox.home, "tmp");
  sandbox.write({ "../tmp/.keep": "" });
  Object.assign(sandbox.env, model.env, { TMPDIR: temporary, TEMP: temporary, TMP: temporary });

  const run = (program, args, options = {}) =>
    execa(program, args, {
      cwd: sandbox.project,
      env: sandbox.env,
      extendEnv: false,
      reject: false,
      input: "",
      ...options,
    });
  async function setup(args = [], program = builtProgram) {
    const result = await run(process.execPath, [program, "setup", ...args]);
    assert.equal(result.exitCode, 0, result.stderr);
    return result;
  }
  /** One turn of the user's. Gives the requests that the model got. */
  async function converse(prompt, script, args = []) {
    replies = [...script];
    const { exitCode, stdout, stderr } = await run("claude", ["-p", ...args], { input: prompt });
    assert.equal(exitCode, 0, stdout + stderr);
    return model.requests.splice(0);
  }
  const settingsPath = join(sandbox.home, ".claude", "settings.json");
  const servers = () => readJson(join(sandbox.home, ".claude.json")).mcpServers ?? {};
  const script = (list) => void (replies = [...list]);
  return { sandbox, codex, run, setup, script, converse, settingsPath, servers };
}

/** The names under which a new conversation is offered the review tool. */
export async function reviewTools({ converse }) {
  const [request] = await converse("Hello.", []);
  return request.tools.filter((name) => name.endsWith("clonst_review"));
}

export const SERVER_TOOL = "mcp__clonst__clonst_review";
export const PLUGIN_TOOL = "mcp__plugin_clonst_clonst__clonst_review";
