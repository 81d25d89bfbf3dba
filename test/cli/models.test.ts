import assert from "node:assert/strict";
import test from "node:test";
import { modelChoices } from "../../src/cli/review/models.ts";
import { configSchema } from "../../src/settings/schema.ts";
import { approval, objection } from "../support/answers.ts";
import { scriptModel } from "../support/server.ts";
import { cliRig, FIXED } from "./rig.ts";

test("a model and an effort hold for all rounds of one review, and for no other", async (t) => {
  const script = [objection(["Doubled"]), approval({ F1: "resolved" }), approval(), approval()];
  const { sandbox, json } = await cliRig(t, script);
  sandbox.configure({ codex_model: "usual", codex_reasoning_effort: "low" });
  const ranWith = async (args, options?) => {
    const result = await json(["review", ...args], options);
    return `${result.round} ${result.reviewer_model} ${result.reviewer_reasoning_effort}`;
  };
  assert.equal(await ranWith(["--model", "strong", "--effort", "high"]), "1 strong high");
  sandbox.write({ "src/pay.js": FIXED });
  assert.equal(await ranWith(["--continue"]), "2 strong high");
  assert.equal(await ranWith(["--continue", "--model", "stronger"]), "3 stronger high");
  assert.equal(await ranWith(["-"], { input: "A plan" }), "1 usual low");
});

test("Claude is asked with the model and the effort", async (t) => {
  const { sandbox, json } = await cliRig(t);
  const claude = await scriptModel(sandbox, "claude", [approval()]);
  const flags = ["--reviewer", "claude", "--model", "claude-opus-4-6", "--effort", "low"];
  const result = await json(["review", ...flags], { env: claude.env });
  assert.equal(result.reviewer_reasoning_effort, "low");
  assert.match(JSON.stringify(claude.requests), /"model":"claude-opus-4-6"/);
  assert.match(JSON.stringify(claude.requests), /"effort":"low"/);
});

const chosen = (options, config = {}) =>
  modelChoices(
    options,
    null,
    configSchema.parse({ command_reviewers: { local: ["x"] }, ...config }),
  );

test("a bare model is never handed to a fallback, and a panel's models are named", () => {
  const withFallback = { fallback_reviewers: ["claude"] };
  assert.deepEqual(chosen({ model: ["big"] }, withFallback), { codex: { model: "big" } });
  assert.deepEqual(chosen({ model: ["Claude=opus"] }, withFallback), { claude: { model: "opus" } });
  const panel = { reviewer: ["codex", "gemini", "local"] };
  assert.deepEqual(chosen({ ...panel, model: ["gemini=pro"], effort: ["high"] }), {
    gemini: { model: "pro" },
    codex: { effort: "high" },
  });
});

test("a choice that is not valid, or would reach nobody, is refused", () => {
  const cases = [
    [{ model: ["--oss"] }, /is not valid/],
    [{ effort: ["very high"] }, /is not valid/],
    [{ model: [""] }, /is not valid/],
    [{ model: ["big"], reviewer: ["codex", "claude"] }, /whose model/],
    [{ model: ["big"], reviewer: ["local"] }, /works only with/],
    [{ effort: ["gemini=high"], reviewer: ["gemini"] }, /takes no --effort/],
    [{ effort: ["hihg"], reviewer: ["claude"] }, /Claude knows no effort/],
    [{ model: ["claude=opus"] }, /neither a reviewer/],
  ] as const;
  for (const [options, message] of cases) assert.throws(() => chosen(options), message);
});
