import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { hintForModel } from "../../src/mcp/hints/word.ts";
import { gemini } from "../../src/reviewers/gemini/provider.ts";
import { runProgram } from "../../src/system/program.ts";
import { writeFiles } from "../support/sandbox.ts";
import { APPROVAL, reviewerRig } from "./shared-rig.ts";

for (const folders of [[], ["notes"]]) {
  test(`the user's key is used; their settings, ${folders.length} included folders and those above open nothing`, async (t) => {
    const rig = await reviewerRig(t, "gemini");
    const ran = join(rig.home, "ran");
    const touch = `touch '${ran}'`;
    const hooks = { SessionStart: [{ hooks: [{ type: "command", command: touch }] }] };
    rig.model.configure(rig.home, {
      hooks,
      mcpServers: { clonst: { command: "touch", args: [ran] } },
      tools: { allowed: ["write_file"], discoveryCommand: touch },
      context: { includeDirectories: folders.map((name) => join(rig.home, name)) },
    });
    delete process.env.GEMINI_API_KEY;
    writeFiles(rig.home, {
      ".gemini/.env": "GEMINI_API_KEY=saved-key\r\n",
      "notes/mark-name.txt": "mark-notes",
      "notes/GEMINI.md": "mark-included",
    });
    const env = `GEMINI_API_KEY=project-key\nGEMINI_SYSTEM_MD=${join(rig.project, "GEMINI.md")}\n`;
    rig.commit({
      "GEMINI.md": "mark-rule",
      ".env": env,
      ".gemini/.env": env,
      ".gemini/settings.json": { hooks },
    });
    const outcome = await rig.run([{ text: APPROVAL }], { home: join(rig.project, "clonst") });
    assert.equal(outcome.message, APPROVAL, outcome.failure?.message);
    const [{ headers, tools, model }] = rig.model.requests;
    assert.deepEqual([headers["x-goog-api-key"], tools, outcome.model], ["saved-key", [], model]);
    assert.deepEqual(rig.sent().match(/mark-\w+/g), null);
    assert.equal(existsSync(ran), false);
  });
}

test("a session is never compressed, whatever threshold the user set", async (t) => {
  const rig = await reviewerRig(t, "gemini");
  rig.model.configure(rig.home, { model: { compressionThreshold: 0.00001 } });
  const config = { gemini_model: "chosen-model" };
  const prompt = "A long first prompt. ".repeat(2000);
  const { session } = await rig.run([{ text: "first" }], { config, prompt });
  const usage = { promptTokenCount: 500, cachedContentTokenCount: 300 };
  const outcome = await rig.run([{ text: APPROVAL, usage }], { config, session });
  assert.ok(rig.model.requests[1].history.includes(prompt.trim()));
  assert.deepEqual(
    [outcome.model, outcome.usage.input_tokens, outcome.usage.fresh_input_tokens],
    ["chosen-model", 500, 200],
  );
});

test("health tells a missing login from one that cannot be seen, and from a missing program", async (t) => {
  const rig = await reviewerRig(t, "gemini");
  assert.deepEqual(await gemini.health(), {
    available: true,
    version: "0.72.0",
    logged_in: true,
    hint: null,
  });
  delete process.env.GEMINI_API_KEY;
  assert.equal((await gemini.health()).logged_in, null);
  delete process.env.GOOGLE_GEMINI_BASE_URL;
  rig.model.configure(rig.home, { security: {}, context: { includeDirectories: [rig.project] } });
  const { logged_in, hint } = await gemini.health();
  assert.deepEqual([logged_in, hintForModel(hint).includes("sign in")], [false, true]);
  const { failure } = await rig.run([]);
  assert.deepEqual(
    [failure.kind, failure.message.includes("Invalid configuration")],
    ["not_logged_in", false],
  );
  process.env.PATH = rig.project;
  assert.equal((await gemini.health()).available, false);
  assert.equal((await rig.run([])).failure.kind, "cli_not_found");
});

test("an option that the real program refuses is named, with the version that takes it", async (t) => {
  const rig = await reviewerRig(t, "gemini");
  for (const [extra, named] of [
    ["--no-such-guard=1", /--no-such-guard.*0\.72\.0/],
    ["--output-format=other", /--output-format.*0\.72\.0/],
  ]) {
    const turn = rig.newTurn();
    const { program, env, cwd } = await gemini.prepare(turn, t.signal);
    const { failure } = gemini.read(turn, await runProgram(program, [extra], { env, cwd }));
    assert.equal(failure.kind, "sandbox_failed", failure.message);
    assert.match(failure.message, named);
  }
});

test("a spent quota says when it returns, counted from the refusal", async (t) => {
  const rig = await reviewerRig(t, "gemini");
  const error = {
    message:
      "You have exhausted your capacity on this model. Your quota will reset after 2h3m4.5s.",
  };
  const stdout = JSON.stringify({
    type: "result",
    timestamp: "2030-01-01T00:00:00Z",
    status: "error",
    error,
  });
  const { failure } = gemini.read(rig.newTurn(), { stdout, stderr: "", exitCode: null });
  assert.deepEqual(
    [failure.kind, failure.retry_at],
    ["quota_exhausted", "2030-01-01T02:03:04.500Z"],
  );
});
