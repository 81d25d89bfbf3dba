// Each failure through the built server and the real program: its kind, its hint, and what it sent.

import assert from "node:assert/strict";
import { chmodSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import test from "node:test";
import { approval } from "../support/answers.ts";
import { startChatGptBackend } from "../support/chatgpt-backend.ts";
import { createSandbox, pinnedPrograms, writeFiles } from "../support/sandbox.ts";
import { scriptCodex, scriptModel, startServer } from "../support/server.ts";

const LOCAL = { local: [process.execPath, "-p", "process.argv[1]", JSON.stringify(approval())] };

/** A server whose Codex has a ChatGPT login, and whose model always plays `step`. */
async function chatGptRig(t, step, workspace = {}) {
  const sandbox = createSandbox(t);
  const backend = await startChatGptBackend(() => step, workspace);
  sandbox.defer(() => backend.close());
  backend.configure(sandbox.env.CODEX_HOME);
  return { sandbox, backend, ...(await startServer(sandbox, { env: backend.env })) };
}

function assertFailure(result, kind, message, hint) {
  assert.equal(result.kind, kind, result.message);
  assert.match(result.message, message);
  assert.match(result.hint, hint);
}

for (const [error, kind, message, hint] of [
  ["policy", "exec_failed", /usage policy.*cybersecurity/, /^Do not send it again/],
  ["unheard_of", "exec_failed", /no release of Clonst knows/, /^(?!.*repeat).*doctor/i],
  ["newer_version", "exec_failed", /newer version of Codex/, /@openai\/codex@latest/],
  ["lapsed_subscription", "not_logged_in", /no subscription/, /renew the subscription/],
]) {
  test(`Codex's ${error} is ${kind}, and is sent once`, async (t) => {
    const { review, backend } = await chatGptRig(t, { error });
    assertFailure(await review({ content: "v1" }), kind, message, hint);
    assert.equal(backend.requests.length, 1);
  });
}

test("a closed workspace is not_logged_in, and is sent once", async (t) => {
  const sandbox = createSandbox(t);
  // Codex's own provider would repeat the request for twelve seconds. This one has no retries.
  const model = await scriptCodex(sandbox, () => ({ error: "closed_workspace" }));
  const { review } = await startServer(sandbox);
  const result = await review({ content: "v1" });
  assertFailure(result, "not_logged_in", /workspace .* is closed/, /another workspace/);
  assert.equal(model.requests.length, 1);
  sandbox.configure({ fallback_reviewers: ["local"], command_reviewers: LOCAL });
  assert.equal((await review({ content: "v1" })).consensus, true);
});

test("a fallback steps in for a lapsed subscription, and not for a policy refusal", async (t) => {
  const step = { error: "lapsed_subscription" };
  const { review, sandbox } = await chatGptRig(t, step);
  sandbox.configure({ fallback_reviewers: ["local"], command_reviewers: LOCAL });
  assert.equal((await review({ content: "v1" })).consensus, true);
  step.error = "policy";
  assert.equal((await review({ content: "v2" })).kind, "exec_failed");
});

for (const [name, workspace] of Object.entries({
  "a personal login": {},
  "a managed workspace": { requirements: "" },
})) {
  test(`Codex with ${name} says that it is offline, and starts one turn`, async (t) => {
    const { review, backend, sandbox } = await chatGptRig(t, { text: "unused" }, workspace);
    await backend.goOffline();
    const result = await review({ content: "v1" });
    assertFailure(result, "exec_failed", /may be offline/, /network connection/);
    assert.equal(turnsStarted(sandbox, result), 1);
  });
}

function turnsStarted(sandbox, { thread_id }) {
  const journal = readFileSync(join(sandbox.clonstHome, "logs", `${thread_id}.jsonl`), "utf8");
  return journal.match(/"turn_started"/g).length;
}

/** A server whose model plays `step` first, and `later` to any further request. */
async function vendorRig(t, reviewer, step, { env = {}, later = step } = {}) {
  const sandbox = createSandbox(t);
  sandbox.configure({ reviewers: [reviewer] });
  const model = await scriptModel(sandbox, reviewer, (_, index) => (index === 0 ? step : later));
  return { sandbox, model, ...(await startServer(sandbox, { env: { ...model.env, ...env } })) };
}

test("Claude's passing limit on requests is no spent quota", async (t) => {
  const env = { ANTHROPIC_API_KEY: "", CLAUDE_CODE_OAUTH_TOKEN: "dummy" };
  const { review, call, model } = await vendorRig(t, "claude", { error: "quota" }, { env });
  const result = await review({ content: "v1" });
  assertFailure(result, "exec_failed", /temporarily limiting requests/, /in a minute/);
  const { reviewers } = await call("clonst_ping");
  assert.equal(reviewers.find(({ name }) => name === "claude").quota, null);
  assert.equal(model.requests.length, 1);
});

test("Claude's closed account is not_logged_in", async (t) => {
  const { review, model } = await vendorRig(t, "claude", { error: "closed_account" });
  assertFailure(await review({ content: "v1" }), "not_logged_in", /is closed/, /another account/);
  assert.equal(model.requests.length, 1);
});

test("Claude's lapsed subscription is not_logged_in, and starts one turn", async (t) => {
  const { review, model, sandbox } = await vendorRig(t, "claude", { error: "lapsed" });
  const result = await review({ content: "v1" });
  assertFailure(result, "not_logged_in", /has ended/, /renew/);
  assert.equal(turnsStarted(sandbox, result), 1);
  // Within that turn, Claude Code tries a refused login twice more by itself.
  assert.equal(model.requests.length, 3);
});

// Left to itself, Claude Code asks again after the first kind, and asks another model after the second.
for (const refusedAs of [undefined, "cyber"]) {
  test(`Claude's policy refusal (${refusedAs ?? "no category"}) is sent once`, async (t) => {
    const stopped = { text: "This query can be injected with", stopReason: "refusal", refusedAs };
    const { review, model } = await vendorRig(t, "claude", stopped, {
      later: { json: approval() },
    });
    const result = await review({ content: "v1" });
    assert.notEqual(result.consensus, true);
    assertFailure(result, "exec_failed", /usage policy/, /^Do not send it again/);
    assert.equal(model.requests.length, 1);
  });
}

test("Gemini's block for safety is not to be repeated", async (t) => {
  const { review, model } = await vendorRig(t, "gemini", { text: "", finishReason: "SAFETY" });
  const result = await review({ content: "v1" });
  assertFailure(result, "exec_failed", /usage policy.*safety/, /^Do not send it again/);
  assert.equal(model.requests.length, 1);
});

for (const reviewer of ["claude", "gemini"]) {
  test(`${reviewer} says that it is offline, and starts one turn`, async (t) => {
    const { review, model, sandbox } = await vendorRig(t, reviewer, { text: "unused" });
    await model.close();
    const result = await review({ content: "v1" });
    assertFailure(result, "exec_failed", /may be offline/, /network connection/);
    assert.equal(turnsStarted(sandbox, result), 1);
  });
}

/** A server that finds this shell script first under the reviewer's name. */
async function scriptRig(t, reviewer, script) {
  const sandbox = createSandbox(t);
  sandbox.configure({ reviewers: [reviewer] });
  const shims = join(sandbox.home, "shims");
  writeFiles(shims, { [reviewer]: `#!/bin/sh\n${script}\n` });
  chmodSync(join(shims, reviewer), 0o755);
  const model = await scriptModel(sandbox, reviewer, () => ({ text: "unused" }));
  const env = { ...model.env, PATH: shims + delimiter + sandbox.env.PATH };
  return { sandbox, model, ...(await startServer(sandbox, { env })) };
}

// gemini-login.test.ts has the pinned version's words. These are the ones that users have reported.
test("Gemini's refusal of a personal login, in other words, also asks for a key", async (t) => {
  const said =
    "Error authenticating: IneligibleTierError: This client is no longer supported for Gemini Code Assist for individuals.";
  const { review, sandbox } = await scriptRig(t, "gemini", `echo "${said}" >&2; exit 1`);
  const result = await review({ content: "v1" });
  assertFailure(result, "not_logged_in", /personal Google login/, /^(?!.*sign in).*GEMINI_API_KEY/);
  assert.equal(turnsStarted(sandbox, result), 1);
});

for (const reviewer of ["codex", "claude", "gemini"]) {
  test(`a shim for ${reviewer} that works only in the project is named, also by a ping`, async (t) => {
    const script = `[ -f .tool-versions ] && exec "${join(pinnedPrograms, reviewer)}" "$@"
echo "No version is set for command ${reviewer}" >&2; exit 126`;
    const { review, call, sandbox, model } = await scriptRig(t, reviewer, script);
    sandbox.write({ ".tool-versions": "nodejs 22" });
    const result = await review({ content: "v1" });
    assertFailure(result, "exec_failed", /version manager's shim/, /global version/);
    assert.equal(turnsStarted(sandbox, result), 1);
    assert.equal(model.requests.length, 0);
    assert.match((await call("clonst_ping")).hint, /global version/);
  });
}
