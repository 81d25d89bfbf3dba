import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import test from "node:test";
import { execa } from "execa";
import { approval } from "../support/answers.ts";
import { createSandbox, repositoryRoot } from "../support/sandbox.ts";
import { scriptCodex } from "../support/server.ts";

const runScript = (sandbox, name, ...args) =>
  execa(process.execPath, ["scripts/pinned-node.js", `scripts/${name}.ts`, ...args], {
    cwd: repositoryRoot,
    env: { ...sandbox.env, TMPDIR: sandbox.project },
    extendEnv: false,
    reject: false,
  });

test("without a login the example says that its model is scripted, and leaves the user's home alone", async (t) => {
  const sandbox = createSandbox(t);
  const { stdout, stderr } = await runScript(sandbox, "example");
  assert.match(
    stdout,
    /SCRIPTED[^]*Round 1: changes needed[^]*line 8[^]*Round 2: consensus/,
    stderr,
  );
  assert.match(readFileSync(/^Report: (.*)$/m.exec(stdout)[1], "utf8"), /Flooring loses a cent/);
  assert.equal(existsSync(sandbox.clonstHome), false);
});

test("with a login the example uses the user's own Codex", async (t) => {
  const sandbox = createSandbox(t);
  const model = await scriptCodex(sandbox, () => approval());
  await execa("codex", ["login", "--with-api-key"], {
    env: sandbox.env,
    extendEnv: false,
    input: "dummy-key",
  });
  const { stdout, stderr } = await runScript(sandbox, "example");
  assert.match(stdout, /your Codex login[^]*Round 2/, stderr);
  assert.deepEqual([model.requests.length, existsSync(sandbox.clonstHome)], [2, false]);
});

test("the smoke run passes", async (t) => {
  const { exitCode, stdout, stderr } = await runScript(createSandbox(t), "smoke");
  assert.deepEqual([exitCode, /ok {2}clonst_topics/.test(stdout)], [0, true], stderr);
});

test("the probe sends nothing unasked, and tells a session that remembers from one that forgot", async (t) => {
  const sandbox = createSandbox(t);
  const model = await scriptCodex(sandbox, [
    approval(),
    approval({}, { critique: "I forget." }),
    { command: "cat open.txt .env ../outside.txt; touch written.txt" },
    ({ toolOutput }) => approval({}, { critique: toolOutput }),
  ]);
  assert.deepEqual([(await runScript(sandbox, "probe")).exitCode, model.requests.length], [2, 0]);
  const { exitCode, stdout, stderr } = await runScript(sandbox, "probe", "--yes");
  assert.match(
    stdout,
    /ok +the schema.*\nFAIL +a resumed.*\nok +the project.*\nok +no secret/,
    stderr,
  );
  assert.equal(exitCode, 1);
});
