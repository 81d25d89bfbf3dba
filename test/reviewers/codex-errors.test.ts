import assert from "node:assert/strict";
import test from "node:test";
import { hintForModel } from "../../src/mcp/hints/word.ts";
import { retryTime } from "../../src/reviewers/codex/output/failure.ts";
import { codex } from "../../src/reviewers/codex/provider.ts";
import { writeFiles } from "../support/sandbox.ts";
import { codexRig, realCodex } from "./codex-rig.ts";

test("quota, a lost login, a passing fault and an empty answer each have their kind and start no new session", async (t) => {
  const { turn } = await codexRig(t);
  for (const [step, kind, hint] of [
    [{ error: "quota" }, "quota_exhausted", /without this review/],
    [{ error: "unauthorized" }, "not_logged_in", /codex login/],
    [{ error: "rate_limit" }, "exec_failed", /in a minute/],
    [{ error: "cut_stream", before: "APPROVED" }, "exec_failed", /in a minute/],
    [{ text: " " }, "empty_response", /Repeat/],
  ]) {
    const { failure, message, retryInNewSession } = await turn([step]);
    assert.deepEqual([failure.kind, message, retryInNewSession], [kind, null, false]);
    assert.match(hintForModel(failure.hint), hint);
    if (kind === "quota_exhausted") assert.ok(Date.parse(failure.retry_at) > Date.now());
  }
});

test("an unknown model fails with Codex's own message and is not sent again", async (t) => {
  const { turn, configure, model } = await codexRig(t);
  configure({ codex_model: "no-such-model" });
  const { failure, retryInNewSession, memo } = await turn([{ error: "bad_request" }]);
  assert.deepEqual([failure.kind, retryInNewSession], ["exec_failed", false]);
  assert.match(failure.message, /no-such-model/);
  await turn([{ text: "a" }], { memo });
  assert.match(model.requests.at(-1).history, /You are an independent reviewer/);
});

test("a prompt over Codex's limit, a damaged config.toml and a missing Codex are each named", async (t) => {
  const { turn, env, home } = await codexRig(t);
  assert.equal((await turn([], { prompt: "x".repeat(1_048_577) })).failure.kind, "too_large");
  writeFiles(env.CODEX_HOME, { "config.toml": "model = " });
  assert.match((await turn([])).failure.message, /config\.toml/);
  process.env.PATH = home;
  const { failure } = await turn([]);
  assert.deepEqual(
    [failure.kind, hintForModel(failure.hint).includes("npm install -g @openai/codex")],
    ["cli_not_found", true],
  );
  assert.equal((await codex.health()).available, false);
});

test("health does not call a user's own provider logged out", async (t) => {
  const { env } = await codexRig(t);
  assert.deepEqual(await codex.health(), {
    available: true,
    version: "0.177.3",
    logged_in: null,
    hint: null,
  });
  writeFiles(env.CODEX_HOME, {
    "config.toml": "features.plugins = false\nanalytics.enabled = false",
  });
  assert.equal((await codex.health()).logged_in, false);
});

test("a release that lacks a saving runs without it; one that refuses a guard is named and not retried", async (t) => {
  const { turn, install, model, project } = await codexRig(t);
  const refusing = (option, error) =>
    install(
      "codex",
      `case "$*" in *"${option}"*) echo '${error}' >&2; exit 1;; esac; exec "${realCodex}" "$@"`,
    );
  refusing(
    "agents.enabled",
    "Error: unknown configuration field `agents.enabled` for -c/--config.",
  );
  assert.equal((await turn([{ text: "done" }])).message, "done");
  for (const option of ["approval_policy", "default_permissions"]) {
    refusing(option, `Error: unknown configuration field \`${option}\` for -c/--config.`);
    const { failure, retryInNewSession } = await turn([{ text: "done" }], { projectPath: project });
    assert.deepEqual([failure?.kind, retryInNewSession], ["sandbox_failed", false]);
    assert.match(failure.message, new RegExp(`Codex 0\\.177\\.3 .*${option}`));
  }
  assert.equal(model.requests.length, 1);
});

test("an answer from another session than the one asked for does not count", async (t) => {
  const { newTurn } = await codexRig(t);
  const stdout = [
    { type: "thread.started", thread_id: "other" },
    { type: "item.completed", item: { type: "agent_message", text: "APPROVED" } },
    { type: "turn.completed" },
  ]
    .map((event) => JSON.stringify(event))
    .join("\n");
  const outcome = codex.read(newTurn({ session: "asked" }), { stdout, stderr: "", exitCode: 0 });
  assert.deepEqual([outcome.message, outcome.retryInNewSession], [null, true]);
});

test("the time at which quota returns is read as local time, with or without a date", () => {
  const local = (...parts) => new Date(2030, 0, ...parts);
  const read = (text) => retryTime(`try again at ${text}.`, local(5, 23, 59).getTime());
  assert.equal(read("12:30 AM"), local(6, 0, 30).toISOString());
  assert.equal(read("Jan 22nd, 2030 12:05 PM"), local(22, 12, 5).toISOString());
  assert.equal(read("some time"), null);
});
