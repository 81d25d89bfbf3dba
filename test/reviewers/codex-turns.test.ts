import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { appendFileSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { usageOf } from "../../src/api/usage.ts";
import { runTurn } from "../../src/reviewers/run-turn.ts";
import { codexRig, realCodex, SCHEMA } from "./codex-rig.ts";

const answer = (input, cached, output) => ({
  text: `ANSWER_${input}`,
  usage: { input, cached, output },
});

test("three turns share a session, each counts its own tokens, and each request extends the last", async (t) => {
  const { turn, model } = await codexRig(t);
  const first = await turn([answer(1000, 0, 100)]);
  const second = await turn([answer(1500, 900, 50)], { after: first });
  const third = await turn([answer(1700, 1400, 7)], { after: second });
  assert.deepEqual(
    [first.failure, first.message, third.message],
    [null, "ANSWER_1000", "ANSWER_1700"],
  );
  assert.equal(third.session, first.session);
  assert.deepEqual(
    [first.usage, second.usage, third.usage],
    [usageOf(1000, 0, 100), usageOf(1500, 900, 50), usageOf(1700, 1400, 7)],
  );
  assert.deepEqual([first.compacted, third.compacted, third.warnings], [false, false, []]);
  const [one, , three] = model.requests;
  assert.deepEqual(three.schema, SCHEMA);
  assert.equal(
    three.history,
    `${one.history}\nANSWER_1000\nReview this.\nANSWER_1500\nReview this.`,
  );
  assert.ok(one.bytes < 13_000, `the first request has ${one.bytes} bytes`);
});

test("a 200 KB prompt with quotes, accents and a thousand $names arrives intact, and its files are private", async (t) => {
  const { newTurn, play, model } = await codexRig(t);
  const prompt =
    Array.from({ length: 5000 }, (_, n) => `"é" 'ü' \`$variable_${n}\` 100% \\ 日本語 😀\r\n`).join(
      "",
    ) + "end";
  const turn = newTurn({ prompt });
  play([{ text: "ok" }]);
  assert.equal((await runTurn(turn)).message, "ok");
  assert.equal(model.requests[0].prompt, prompt);
  for (const name of readdirSync(turn.folder)) {
    assert.equal(statSync(join(turn.folder, name)).mode & 0o777, 0o600, name);
  }
});

test("model and effort are those that ran: Codex's default, the user's setting, then Clonst's", async (t) => {
  const { turn, model, env, configure } = await codexRig(t);
  const plain = await turn([{ text: "a" }]);
  assert.deepEqual([plain.model, plain.effort], [model.requests[0].body.model, null]);
  appendFileSync(join(env.CODEX_HOME, "config.toml"), 'model_reasoning_effort = "medium"\n');
  assert.equal((await turn([{ text: "a" }])).effort, "medium");
  configure({ codex_model: "other-model", codex_reasoning_effort: "high" });
  const chosen = await turn([{ text: "a" }], { after: plain });
  assert.deepEqual(
    [chosen.model, chosen.effort, model.requests[2].body.model],
    ["other-model", "high", "other-model"],
  );
});

test("a failed turn carries its session and cost, and the next turn is not charged for it", async (t) => {
  const { turn, project } = await codexRig(t);
  const failed = await turn(
    [{ command: "true", usage: { input: 700, output: 30 } }, { error: "overloaded" }],
    {
      projectPath: project,
    },
  );
  assert.deepEqual(
    [failed.failure.kind, failed.retryInNewSession, failed.commands],
    ["exec_failed", false, ["true"]],
  );
  assert.deepEqual(failed.usage, usageOf(700, 0, 30));
  assert.deepEqual(
    (await turn([answer(900, 0, 10)], { after: failed })).usage,
    usageOf(900, 0, 10),
  );
});

test("an adopted session is charged for the new turn alone", async (t) => {
  const { turn } = await codexRig(t);
  const { session } = await turn([answer(5000, 0, 500)]);
  assert.deepEqual(
    (await turn([answer(6000, 0, 5)], { session: session.toUpperCase() })).usage,
    usageOf(6000, 0, 5),
  );
});

test("a full session asks for a new one; compaction is reported even where its own turn failed", async (t) => {
  const { turn } = await codexRig(t);
  const full = await turn([{ error: "context_length" }], {
    after: await turn([answer(300, 0, 10)]),
  });
  assert.deepEqual([full.failure.kind, full.retryInNewSession], ["exec_failed", true]);
  const failed = await turn([answer(2000, 0, 20), { error: "overloaded" }], { after: full });
  assert.deepEqual([failed.compacted, failed.usage], [true, usageOf(2000, 0, 20)]);
  const answered = await turn([answer(400, 0, 4)], { after: failed });
  assert.deepEqual([answered.compacted, answered.usage], [true, usageOf(400, 0, 4)]);
  assert.equal((await turn([{ text: "a" }], { after: answered })).compacted, false);
});

test("a lost session asks for a new one and spends no quota", async (t) => {
  const { turn, model, env } = await codexRig(t);
  const first = await turn([{ text: "a" }]);
  rmSync(join(env.CODEX_HOME, "sessions"), { recursive: true });
  for (const session of [first.session, randomUUID(), "--last"]) {
    const lost = await turn([{ text: "b" }], { session });
    assert.deepEqual(
      [lost.message, lost.retryInNewSession, lost.session],
      [null, true, null],
      lost.failure?.message,
    );
  }
  assert.equal(model.requests.length, 1);
});

test("where the provider refuses our system prompt, new sessions go on with Codex's own", async (t) => {
  const { turn, model } = await codexRig(t);
  const refused = await turn([{ error: "bad_instructions" }]);
  assert.equal(refused.retryInNewSession, true);
  const retried = await turn([{ text: "a" }], { memo: refused.memo });
  await turn([{ text: "b" }], { memo: retried.memo });
  assert.deepEqual(
    model.requests.map(({ history }) => history.includes("You are an independent reviewer")),
    [true, false, false],
  );
  assert.equal(
    (await turn([{ error: "bad_instructions" }], { after: retried })).retryInNewSession,
    false,
  );
});

test("the quota in use is reported from the fuller window", async (t) => {
  const { turn } = await codexRig(t);
  const window = (name, percent, resets) => ({
    [`x-codex-${name}-used-percent`]: percent,
    [`x-codex-${name}-window-minutes`]: "300",
    [`x-codex-${name}-reset-at`]: resets,
  });
  const headers = {
    ...window("primary", "12.5", "1900000000"),
    ...window("secondary", "80", "2000000000"),
  };
  assert.deepEqual((await turn([{ text: "a", headers }])).quota, {
    used_percent: 80,
    resets_at: "2033-05-18T03:33:20.000Z",
  });
});

test("only a turn's last message counts, and none that work followed", async (t) => {
  const { turn, project } = await codexRig(t);
  const activities = [];
  const steps = [{ before: "APPROVED", command: "echo hi" }, { text: "REJECTED" }];
  const both = await turn(
    steps,
    { projectPath: project },
    { onActivity: (text) => activities.push(text) },
  );
  assert.deepEqual([both.message, both.commands], ["REJECTED", ["echo hi"]]);
  assert.ok(activities.includes("running echo hi"), activities.join());
  for (const work of [{ command: "true" }, { code: "text(1)" }]) {
    const outcome = await turn([{ before: "APPROVED", ...work }, { silent: true }], {
      projectPath: project,
    });
    assert.deepEqual([outcome.message, outcome.failure?.kind], [null, "empty_response"]);
  }
});

test("a later turn starts Codex once, also behind a version manager's shim", async (t) => {
  const { shell, install, home } = await codexRig(t);
  install("codex", `echo "$1" >> "${home}/starts"; exec "${realCodex}" "$@"`);
  const first = await shell("true");
  rmSync(join(home, "starts"));
  await shell("true", { after: first });
  assert.equal(readFileSync(join(home, "starts"), "utf8"), "exec\n");
});
