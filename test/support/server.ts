// The built server behind the official MCP client, with the real Codex on a scripted model.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { reviewResultSchema } from "../../src/api/result-schema.ts";
import { startClaudeModel } from "./claude-model.ts";
import { startCodexModel } from "./codex-model.ts";
import { startGeminiModel } from "./gemini-model.ts";
import { builtProgram, createSandbox } from "./sandbox.ts";

/** `call` gives a tool's result, or its error as `{ status: "error", kind, … }`. */
export async function startServer(
  sandbox,
  {
    env = {},
    cwd = sandbox.project,
    command = [process.execPath, builtProgram, "mcp"],
    name = "test",
  } = {},
) {
  const transport = new StdioClientTransport({
    command: command[0],
    args: command.slice(1),
    cwd,
    env: { ...sandbox.env, ...env },
  });
  const client = new Client({ name, version: "1" });
  await client.connect(transport);
  sandbox.defer(() => client.close());
  /** Resolves once the server is dead. A signal alone leaves it holding its locks for a moment. */
  function kill() {
    const closed = new Promise<void>((resolve) => (client.onclose = resolve));
    process.kill(transport.pid, "SIGKILL");
    return closed;
  }
  async function call(tool, args = {}, options = {}) {
    const result = await client.callTool(
      { name: tool, arguments: args },
      { timeout: 300_000, ...options },
    );
    const value = JSON.parse(result.content[0].text);
    assert.equal(result.isError === true, value.status === "error");
    if (!result.isError) assert.deepEqual(result.structuredContent, value);
    if (value.status === "ok" && "consensus" in value) reviewResultSchema.parse(value);
    return value;
  }
  return {
    client,
    pid: transport.pid,
    kill,
    call,
    review: (args, options?) => call("clonst_review", args, options),
    status: (args?, options?) => call("clonst_status", args, options),
  };
}

/** `script` is a function, or a list of steps and functions that is used up as it goes. An answer stands for its step. */
export const scriptOf = (script) => async (request, index) => {
  const entry = Array.isArray(script) ? script.shift() : script;
  const step = typeof entry === "function" ? await entry(request, index) : entry;
  return step && "verdict" in step ? { json: step } : step;
};

/** Points the sandbox's Codex at a scripted model. */
export async function scriptCodex(sandbox, script, extraToml = "") {
  const model = await startCodexModel(scriptOf(script));
  sandbox.defer(() => model.close());
  model.configure(sandbox.env.CODEX_HOME, extraToml);
  return model;
}

/** The same for any vendor. Claude Code and Gemini CLI must also be started with the model's `env`. */
export async function scriptModel(sandbox, vendor, script) {
  if (vendor === "codex") return scriptCodex(sandbox, script);
  const start = { claude: startClaudeModel, gemini: startGeminiModel }[vendor];
  const model = await start(scriptOf(script));
  sandbox.defer(() => model.close());
  model.configure?.(sandbox.home);
  return model;
}

/** A sandbox, a scripted Codex and a server. */
export async function reviewRig(t, script = [], { config, codexToml = "" }: any = {}) {
  const sandbox = createSandbox(t);
  if (config) sandbox.configure(config);
  const model = await scriptCodex(sandbox, script, codexToml);
  return { sandbox, model, ...(await startServer(sandbox)) };
}

export const reportOf = (result) => readFileSync(result.report_path, "utf8");

export const statusesOf = (result) =>
  Object.fromEntries(result.findings.map(({ id, status }) => [id, status]));
