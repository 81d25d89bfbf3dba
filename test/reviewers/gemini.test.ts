import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { writeFiles } from "../support/sandbox.ts";
import { APPROVAL, reviewerRig } from "./shared-rig.ts";

test("neither the user's settings nor the folders above open anything, and the user's saved key is used", async (t) => {
  const rig = await reviewerRig(t, "gemini");
  const ran = join(rig.home, "ran");
  const touch = `touch '${ran}'`;
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: touch }] }] };
  rig.model.configure(rig.home, {
    hooks,
    mcpServers: { clonst: { command: "touch", args: [ran] } },
    tools: { allowed: ["write_file"], discoveryCommand: touch },
    context: { includeDirectories: [join(rig.home, "notes")] },
  });
  delete process.env.GEMINI_API_KEY;
  writeFiles(rig.home, { ".gemini/.env": "GEMINI_API_KEY=saved-key\r\n", "notes/mark-name.txt": "mark-notes" });
  const env = `GEMINI_API_KEY=project-key\nGEMINI_SYSTEM_MD=${join(rig.project, "GEMINI.md")}\n`;
  rig.commit({ "GEMINI.md": "mark-rule", ".env": env, ".gemini/.env": env, ".gemini/settings.json": { hooks } });
  const outcome = await rig.run([{ text: APPROVAL }], { home: join(rig.project, "clonst") });
  assert.equal(outcome.message, APPROVAL, outcome.failure?.message);
  const [{ headers, tools, model }] = rig.model.requests;
  assert.deepEqual([headers["x-goog-api-key"], tools, outcome.model], ["saved-key", [], model]);
  assert.deepEqual(rig.sent().match(/mark-\w+/g), null);
  assert.equal(existsSync(ran), false);
});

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
