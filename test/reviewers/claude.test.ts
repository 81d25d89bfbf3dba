import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { hintForModel } from "../../src/mcp/hints/word.ts";
import { claude } from "../../src/reviewers/claude/provider.ts";
import { DEFAULT_DENY_READ } from "../../src/settings/deny-read.ts";
import { writeFiles } from "../support/sandbox.ts";
import { APPROVAL, reviewerRig } from "./shared-rig.ts";

const read = (file_path) => ({ tool: "Read", input: { file_path } });
const grep = { tool: "Grep", input: { pattern: "mark-", output_mode: "content" } };

test("denied files and homes stay unread in any letter case, and the rest can be read and searched", async (t) => {
  const rig = await reviewerRig(t, "claude");
  const home = join(rig.project, "my [home]");
  const denied = [
    ".ENV",
    "a/B.PEM",
    "top.txt",
    "a/.git/config",
    "my [home]/old.txt",
    "sec (1)/x",
    "Acme.Env/prod.env",
  ];
  const open = ["src/a.ts", ".env.example", "a/top.txt", "Acme.Env/a.cs"];
  rig.write(
    Object.fromEntries([
      ...denied.map((f) => [f, `mark-secret ${f}`]),
      ...open.map((f) => [f, `mark-${f}`]),
    ]),
  );
  const memory = join(
    ".claude",
    "projects",
    rig.project.replaceAll(/[^a-z0-9]/gi, "-"),
    "memory",
    "MEMORY.md",
  );
  writeFiles(rig.home, { [memory]: "mark-secret memory" });
  const reads = [
    ...[...denied, ...open].map((file) => join(rig.project, file)),
    join(rig.home, memory),
  ].map(read);
  const config = { deny_read: [...DEFAULT_DENY_READ, "/top.txt", "sec (1)", "!.git"] };
  const outcome = await rig.run([grep, ...reads, { text: APPROVAL }], {
    projectPath: rig.project,
    home,
    config,
  });
  assert.equal(outcome.message, APPROVAL);
  assert.deepEqual(rig.sent().match(/mark-secret [^"]{0,20}/g), null);
  assert.match(rig.model.requests[1].toolResult.text, /mark-src/);
  for (const file of open) assert.ok(rig.sent().includes(`mark-${file}`), file);
  assert.ok(outcome.commands.includes(`Read ${join(rig.project, "src/a.ts")}`));
});

test("the user's model, effort and login carry over; their hooks, servers and rules do not; no key stays", async (t) => {
  const rig = await reviewerRig(t, "claude");
  const ran = join(rig.home, "ran");
  const { ANTHROPIC_BASE_URL } = process.env;
  delete process.env.ANTHROPIC_BASE_URL;
  delete process.env.ANTHROPIC_API_KEY;
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: `touch '${ran}'` }] }] };
  const settings = {
    model: "claude-opus-5-6",
    effortLevel: "low",
    apiKeyHelper: "echo kept-key",
    hooks,
  };
  writeFiles(rig.home, {
    ".claude/settings.json": { ...settings, env: { ANTHROPIC_BASE_URL } },
    ".claude/CLAUDE.md": "mark-rule",
    ".claude.json": { mcpServers: { clonst: { command: "touch", args: [ran] } } },
    "note.txt": "mark-note",
  });
  const turn = rig.newTurn({ prompt: `See @${join(rig.home, "note.txt")}` });
  const usage = { input_tokens: 10, cache_creation_input_tokens: 5, cache_read_input_tokens: 30 };
  const outcome = await rig.start([{ text: APPROVAL, usage }], turn);
  const [{ headers, body, tools }] = rig.model.requests;
  assert.deepEqual(
    [headers["x-api-key"], body.output_config.effort, tools],
    ["kept-key", "low", []],
  );
  assert.deepEqual(
    [outcome.model, outcome.effort, outcome.usage.input_tokens],
    [settings.model, "low", 45],
  );
  assert.doesNotMatch(rig.sent(), /mark-/);
  assert.equal(existsSync(ran), false);
  for (const file of readdirSync(turn.folder)) {
    assert.doesNotMatch(readFileSync(join(turn.folder, file), "utf8"), /kept-key/);
  }
});

test("the host's conversation and other vendors' keys stay out of the environment", async (t) => {
  const rig = await reviewerRig(t, "claude");
  const foreign = {
    CLAUDECODE: "1",
    CLAUDE_CODE_MESSAGING_TOKEN: "x",
    OPENAI_API_KEY: "x",
    GEMINI_API_KEY: "x",
  };
  Object.assign(process.env, foreign);
  const { env } = await claude.prepare(rig.newTurn(), t.signal);
  assert.deepEqual(
    Object.keys(foreign).filter((name) => name in env),
    [],
  );
  assert.equal(env.ANTHROPIC_API_KEY, "dummy-key");
});

test("an answer that went on after the output limit comes out whole, not as its last piece", async (t) => {
  const rig = await reviewerRig(t, "claude");
  const replies = [{ text: "It loses data. ", stopReason: "max_tokens" }, { text: APPROVAL }];
  const outcome = await rig.run(replies, { config: { claude_model: "chosen-model" } });
  assert.deepEqual(
    [outcome.message, outcome.model],
    [`It loses data. ${APPROVAL}`, "chosen-model"],
  );
});

test("a compaction is reported, and a full session asks for a new one", async (t) => {
  const rig = await reviewerRig(t, "claude");
  const { session } = await rig.run([
    { text: "a", stopReason: "max_tokens" },
    { text: "b", usage: { input_tokens: 990_000 } },
  ]);
  const compacted = await rig.run(
    Array.from({ length: 5 }, () => ({ text: APPROVAL })),
    { session },
  );
  assert.deepEqual([compacted.message, compacted.compacted], [APPROVAL, true]);
  const full = await rig.run(
    Array.from({ length: 20 }, () => ({ error: "context_length" })),
    { session },
  );
  assert.equal(full.retryInNewSession, true, full.failure.message);
});

test("a subscription's limit says when it ends", async (t) => {
  const rig = await reviewerRig(t, "claude");
  Object.assign(process.env, { ANTHROPIC_API_KEY: "", CLAUDE_CODE_OAUTH_TOKEN: "dummy" });
  const headers = {
    "anthropic-ratelimit-unified-status": "rejected",
    "anthropic-ratelimit-unified-reset": "1900000000",
  };
  const { failure } = await rig.run([{ error: "quota", headers }]);
  assert.equal(failure.retry_at, "2030-03-17T17:46:40.000Z");
});

test("a refused guard is named with the version that takes it", async (t) => {
  const rig = await reviewerRig(t, "claude");
  const { failure } = claude.read(rig.newTurn(), {
    stdout: "",
    stderr: "error: unknown option '--restricted'\n",
    exitCode: 1,
  });
  assert.equal(failure.kind, "sandbox_failed");
  assert.match(failure.message, /--restricted.*2\.1\.358/);
});

test("health tells a missing login from a missing program", async (t) => {
  const rig = await reviewerRig(t, "claude");
  assert.deepEqual(await claude.health(), {
    available: true,
    version: "2.1.358",
    logged_in: true,
    hint: null,
  });
  delete process.env.ANTHROPIC_API_KEY;
  assert.match(hintForModel((await claude.health()).hint), /claude auth login/);
  process.env.PATH = rig.project;
  assert.equal((await claude.health()).available, false);
  assert.equal((await rig.run([])).failure.kind, "cli_not_found");
});

test("an approval that stands after a call in its message is still older than that call's result", async (t) => {
  const rig = await reviewerRig(t, "claude");
  const events = [
    {
      type: "assistant",
      message: { content: [{ type: "tool_use" }, { type: "text", text: APPROVAL }] },
    },
    { type: "user", message: { content: [{ type: "tool_result" }] } },
    { type: "result", subtype: "success", is_error: false },
  ];
  const stdout = events.map((event) => JSON.stringify(event)).join("\n");
  assert.equal(
    claude.read(rig.newTurn(), { stdout, stderr: "", exitCode: 0 }).failure?.kind,
    "empty_response",
  );
});
