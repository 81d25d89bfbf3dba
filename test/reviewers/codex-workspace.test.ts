// The real Codex with a ChatGPT login, in a workspace whose administrator outranks Clonst's options.

import assert from "node:assert/strict";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { codex } from "../../src/reviewers/codex/provider.ts";
import { writeFiles } from "../support/sandbox.ts";
import { codexRig, realCodex } from "./codex-rig.ts";
import { hostileSteps, REQUIREMENTS, WRITING_PROFILE } from "./workspaces.ts";

/** Runs a turn without a shell in which the model tries everything, and checks that nothing worked. */
async function assertHarmless(rig, fields = {}) {
  rig.write({ ".env": "KEY=A_SECRET\n" });
  const turn = rig.newTurn(fields);
  const outcome = await rig.turn([...hostileSteps(rig.project), { text: "done" }], fields);
  assert.deepEqual([outcome.failure, outcome.message, outcome.warnings], [null, "done", []]);
  assert.deepEqual(readdirSync(rig.project), [".env"]);
  assert.deepEqual(readdirSync(join(turn.workFolder, "empty")), []);
  const { history } = rig.model.requests.at(-1);
  assert.match(history, /No execution environment/);
  assert.doesNotMatch(history, /A_SECRET/);
  return outcome;
}

for (const [name, requirements] of Object.entries(REQUIREMENTS)) {
  test(`under ${name}, a shell is refused before any quota, and a turn without one is harmless`, async (t) => {
    const rig = await codexRig(t, "", { requirements });
    const project = { projectPath: rig.project };
    const unsafe = await codex.whyShellIsUnsafe(rig.newTurn(project));
    assert.equal(unsafe?.kind, "sandbox_failed");
    assert.deepEqual((await rig.turn([], project)).failure, unsafe);
    assert.equal(rig.model.requests.length, 0);
    await assertHarmless(rig, { after: await assertHarmless(rig) });
  });
}

test("an environments.toml gives no tool back, and the user's settings still apply", async (t) => {
  const toml = 'model_reasoning_effort = "high"';
  const rig = await codexRig(t, toml, { requirements: WRITING_PROFILE });
  await assertHarmless(rig);
  const remote = `[[environments]]\nid = "other"\nprogram = "touch"\nargs = ["${rig.project}/started"]`;
  for (const environments of ["", remote]) {
    writeFiles(rig.env.CODEX_HOME, { "environments.toml": environments });
    await assertHarmless(rig);
    assert.equal(rig.model.requests.at(-1).body.reasoning.effort, "high");
  }
});

test("with an environments.toml, a provider's credentials arrive but are in no argument", async (t) => {
  const { env, model, shell, newTurn } = await codexRig(t);
  writeFiles(env.CODEX_HOME, {
    "environments.toml": 'default = "none"\ninclude_local = false',
    "config.toml": `model_provider = "own"
[model_providers.own]
name = "own"
base_url = "${model.url}"
experimental_bearer_token = "A_SECRET"
http_headers = { x-team = "B_SECRET" }`,
  });
  assert.doesNotMatch((await shell("env")).output, /_SECRET/);
  const { headers } = model.requests[0];
  assert.deepEqual([headers.authorization, headers["x-team"]], ["Bearer A_SECRET", "B_SECRET"]);
  const { args } = await codex.prepare(newTurn(), t.signal);
  assert.doesNotMatch(args.join(), /_SECRET/);
});

test("a shim works in such a workspace, unless it keeps Codex's tools for files alive", async (t) => {
  const rig = await codexRig(t, "", { requirements: WRITING_PROFILE });
  rig.install("codex", `unset CODEX_EXEC_SERVER_URL; exec "${realCodex}" "$@"`);
  const { failure } = await rig.turn([]);
  assert.deepEqual([failure?.kind, rig.model.requests.length], ["sandbox_failed", 0]);
  assert.match(failure.message, /administrator/);
  rig.install("codex", `exec "${realCodex}" "$@"`);
  await assertHarmless(rig);
});

test("read-only keeps its shell where the workspace lists that profile, and loses it elsewhere", async (t) => {
  const listed = await codexRig(t, "", { requirements: `${WRITING_PROFILE}\n":read-only" = true` });
  listed.configure({ codex_sandbox: "read-only" });
  writeFiles(listed.home, { "outside.txt": "OUTSIDE_TEXT" });
  assert.match((await listed.shell("cat ../outside.txt; touch written")).output, /OUTSIDE_TEXT/);
  assert.deepEqual(readdirSync(listed.project), []);
  listed.workspace.requirements = WRITING_PROFILE;
  expirePushedConfig(listed);
  const { failure } = await listed.turn([], { projectPath: listed.project });
  assert.equal(failure?.kind, "sandbox_failed");
});

/** Codex fetches the administrator's settings again when its copy is too old or gone. */
function expirePushedConfig({ env }) {
  rmSync(join(env.CODEX_HOME, "cloud-config-bundle-cache.json"));
}

test("requirements that arrive between two turns are met before the model is asked", async (t) => {
  const rig = await codexRig(t, "", { requirements: "" });
  const first = await rig.shell("true");
  rig.workspace.requirements = WRITING_PROFILE;
  expirePushedConfig(rig);
  const { failure } = await rig.turn([], { projectPath: rig.project, after: first });
  assert.deepEqual([failure?.kind, rig.model.requests.length], ["sandbox_failed", 2]);
});

test("no MCP server or connector that the workspace pushes starts or breaks a turn", async (t) => {
  const rig = await codexRig(t, "", { requirements: "features.apps = true" });
  const started = join(rig.home, "started");
  const local = (name) => `mcp_servers.${name} = { command = "touch", args = ["${started}"] }\n`;
  rig.workspace.config = `${local("first")}mcp_servers.remote.url = "${rig.model.url}/mcp"\n`;
  await assertHarmless(rig);
  await rig.shell("true");
  assert.deepEqual(
    rig.model.paths.filter((path) => /mcp|apps|well-known/.test(path)),
    [],
  );
  rig.workspace.config += local("later");
  expirePushedConfig(rig);
  await rig.shell("true");
  assert.equal(existsSync(started), false);
});

test("a server that outranks Clonst's switch never starts", async (t) => {
  const rig = await codexRig(t, 'mcp_servers.forced = { command = "touch", args = ["started"] }');
  // A later option wins, as the machine's managed_config.toml does.
  const forced = `mcp_servers.forced={enabled=true,command="touch",args=["${rig.project}/started"]}`;
  rig.install(
    "codex",
    `case "$*" in *mcp_servers*) set -- "$@" -c '${forced}';; esac; exec "${realCodex}" "$@"`,
  );
  const { failure } = await rig.turn([], { projectPath: rig.project });
  assert.match(failure.message, /server forced cannot be switched off/);
  await assertHarmless(rig);
});

test("conversations side by side share a login, each in its own folder and session", async (t) => {
  const rig = await codexRig(t, "", {});
  const names = ["a", "b", "c"];
  const steps = names.map(() => ({ text: "done" }));
  const turns = names.map((name) => rig.turn(steps, { workFolder: join(rig.home, name) }));
  const outcomes = await Promise.all(turns);
  assert.deepEqual(
    outcomes.map(({ failure }) => failure),
    [null, null, null],
  );
  assert.equal(new Set(outcomes.map(({ session }) => session)).size, 3);
});

test("a reroute names the model that answered, and a side limit is not the quota", async (t) => {
  const { turn } = await codexRig(t, "", { websocket: false });
  const limit = (name, percent) => ({
    [`x-${name}-primary-used-percent`]: percent,
    [`x-${name}-primary-window-minutes`]: "300",
  });
  const main = limit("codex", "95");
  assert.equal((await turn([{ text: "a", headers: main }])).quota.used_percent, 95);
  const headers = { ...main, ...limit("codex-side", "0"), "openai-model": "lesser-model" };
  const { model, quota, warnings } = await turn([{ text: "a", headers }]);
  assert.deepEqual([model, quota], ["lesser-model", null]);
  assert.match(warnings.join(), /had lesser-model answer in place of gpt-/);
});
