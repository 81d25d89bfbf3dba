// The whole chain through real programs. Only the models are scripted.

import assert from "node:assert/strict";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import test from "node:test";
import { execa } from "execa";
import { approval, objection } from "../support/answers.ts";
import { builtProgram, createSandbox, repositoryRoot, until } from "../support/sandbox.ts";
import { reportOf, scriptCodex, scriptModel } from "../support/server.ts";

const run = (sandbox, env, program, args, input = "") =>
  execa(program, args, {
    cwd: sandbox.project,
    env: { ...sandbox.env, ...env },
    extendEnv: false,
    input,
    timeout: 240_000,
  });

for (const mode of ["default", "plan"]) {
  test(`Claude Code in ${mode} mode gets a plan reviewed by Codex to consensus, and seals a summary`, async (t) => {
    const sandbox = createSandbox(t);
    const codex = await scriptCodex(sandbox, [
      objection(["No rollback"]),
      approval({ F1: "resolved" }),
    ]);
    const results = [];
    const then = (next) => (request) =>
      next(results[results.push(JSON.parse(request.toolResult.text)) - 1]);
    const tool = (name, input) => ({ tool: `mcp__clonst__${name}`, input });
    const claude = await scriptModel(sandbox, "claude", [
      tool("clonst_review", { content: "Drop the column.", language: "en" }),
      then(({ thread_id }) =>
        tool("clonst_review", {
          thread_id,
          content: "Back up, then drop.",
          responses: [{ id: "F1", action: "fixed" }],
        }),
      ),
      then(({ report_id }) =>
        tool("clonst_report_summary", { report_id, summary: "Agreed in two rounds." }),
      ),
      then(() => ({ text: "Done." })),
    ]);
    await run(sandbox, claude.env, "claude", [
      "mcp",
      "add",
      "--scope",
      "user",
      "clonst",
      "--",
      process.execPath,
      builtProgram,
      "mcp",
    ]);
    await run(
      sandbox,
      claude.env,
      "claude",
      ["-p", "--permission-mode", mode, "--allowedTools", "mcp__clonst"],
      "Plan the migration.",
    );

    assert.match(
      claude.requests[0].system + claude.requests[0].history,
      /call clonst_review unasked/,
    );
    assert.ok(claude.requests[0].tools.includes("mcp__clonst__clonst_review"));
    assert.deepEqual(
      results.map(({ consensus }) => consensus),
      [false, true, undefined],
    );
    assert.match(codex.requests[1].history, /Drop the column[^]*No rollback[^]*Back up, then drop/);
    assert.match(reportOf(results[2]), /Agreed in two rounds\./);
    assert.match(readFileSync(results[1].session_log, "utf8"), /"author":"claude-code"/);
  });
}

test("Codex as the author gets its work reviewed by Claude", async (t) => {
  const sandbox = createSandbox(t);
  const claude = await scriptModel(sandbox, "claude", [
    approval({}, { critique: "Sound, says Claude." }),
  ]);
  const toml = [
    "[mcp_servers.clonst]",
    `command = ${JSON.stringify(process.execPath)}`,
    `args = ${JSON.stringify([builtProgram, "mcp"])}`,
    `env_vars = ${JSON.stringify(["CLONST_HOME", ...Object.keys(claude.env)])}`,
    "required = true",
  ];
  const code =
    'text(JSON.stringify(await tools.mcp__clonst__clonst_review({ content: "A plan.", reviewers: ["claude"] })))';
  const codex = await scriptCodex(sandbox, [{ code }, { text: "Done." }], toml.join("\n"));
  await run(sandbox, claude.env, "codex", ["exec", "--skip-git-repo-check", "-"], "Plan it.");
  assert.match(codex.requests[1].toolOutput, /"consensus":true.*Sound, says Claude/);
  assert.match(claude.requests[0].prompt, /A plan\./);
});

test("Claude Code cuts a call off at its time limit, and the same call collects the round", async (t) => {
  const sandbox = createSandbox(t);
  const held = Promise.withResolvers();
  const codex = await scriptCodex(sandbox, [() => held.promise]);
  const claude = await scriptModel(sandbox, "claude", async ({ toolResult }) => {
    if (toolResult && !toolResult.isError) return { text: toolResult.text };
    if (toolResult) {
      held.resolve(approval());
      await until(() => existsSync(join(sandbox.clonstHome, "reports")), "the round's end");
    }
    return { tool: "mcp__clonst__clonst_review", input: { content: "Drop the column." } };
  });
  const server = { command: process.execPath, args: [builtProgram, "mcp"] };
  const config = JSON.stringify({ mcpServers: { clonst: server } });
  const { stdout } = await run(
    sandbox,
    { ...claude.env, MCP_TOOL_TIMEOUT: "6000" },
    "claude",
    ["-p", "--mcp-config", config, "--allowedTools", "mcp__clonst"],
    "Plan the migration.",
  );
  assert.match(claude.requests[1].toolResult.text, /timed out/);
  assert.deepEqual([JSON.parse(stdout).consensus, codex.requests.length], [true, 1]);
});

for (const login of ["ANTHROPIC_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN"]) {
  test(
    `Gemini CLI, set up as the manual says, gets its work reviewed by a Claude that uses ${login}`,
    { skip: process.platform === "win32" },
    async (t) => {
      const sandbox = createSandbox(t);
      sandbox.configure({ reviewers: ["claude"] });
      const claude = await scriptModel(sandbox, "claude", [approval({}, { critique: "Sound." })]);
      const call = { tool: "mcp_clonst_clonst_review", input: { content: "A plan." } };
      const gemini = await scriptModel(sandbox, "gemini", [call, { text: "Done." }]);
      symlinkSync(builtProgram, join(sandbox.home, "clonst"));
      const env = {
        ...claude.env,
        ...gemini.env,
        ANTHROPIC_API_KEY: undefined,
        [login]: "dummy-login",
        GEMINI_CLI_TRUST_WORKSPACE: "true",
        PATH: [sandbox.home, sandbox.env.PATH].join(delimiter),
      };

      const manual = readFileSync(join(repositoryRoot, "docs", "reviewers.md"), "utf8");
      await run(sandbox, env, "sh", ["-c", /^gemini mcp add[^`]*/m.exec(manual)[0]]);
      const settings = readFileSync(join(sandbox.home, ".gemini", "settings.json"), "utf8");
      assert.doesNotMatch(settings, /dummy-login/);
      await run(sandbox, env, "gemini", ["--approval-mode", "yolo", "-p", "Plan it."]);
      assert.match(gemini.requests[1].toolResult.text, /"consensus":true.*Sound\./);
      assert.match(JSON.stringify(claude.requests[0].headers), /dummy-login/);
    },
  );
}
