import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { execa } from "execa";
import { loadCases } from "../../eval/case.ts";
import { isFlawed } from "../../eval/outcome.ts";
import { startCodexModel } from "../support/codex-model.ts";
import { createSandbox, repositoryRoot } from "../support/sandbox.ts";

const approve = (more = {}) => ({ verdict: "APPROVED", required_changes: [], ...more });
const demand = (title, more = {}) => ({
  verdict: "CHANGES_NEEDED",
  required_changes: title ? [{ title, detail: "", severity: "major" }] : [],
  ...more,
});
const ruled = (ruling, ...ids) => ({
  rulings: ids.map((id) => ({ id, ruling, reason: "Checked." })),
});

/** `scripts` gives each reviewer's answers in order. The last one repeats. */
function evaluation(t, scripts) {
  const sandbox = createSandbox(t);
  const temporary = join(sandbox.home, "tmp");
  mkdirSync(temporary);
  const command_reviewers = {};
  for (const [name, answers] of Object.entries(scripts)) {
    writeFileSync(join(sandbox.home, name), JSON.stringify(answers));
    command_reviewers[name] = [
      process.execPath,
      join(import.meta.dirname, "reviewer.ts"),
      join(sandbox.home, name),
    ];
  }
  sandbox.configure({ command_reviewers, reviewers: Object.keys(scripts).slice(0, 1) });
  const env = { ...sandbox.env, TMPDIR: temporary, NODE_DISABLE_COMPILE_CACHE: "1" };
  const run = (...args) =>
    execa(process.execPath, [join(repositoryRoot, "eval", "run.ts"), ...args], {
      env,
      extendEnv: false,
      reject: false,
    });
  return {
    sandbox,
    temporary,
    run,
    scored: async (cases, ...args) => {
      const { stdout, stderr, exitCode } = await run(
        "--yes",
        "--json",
        ...cases.flatMap((name) => ["--case", name]),
        ...args,
      );
      assert.ok(stdout, stderr);
      return { ...JSON.parse(stdout), exitCode };
    },
    prompts: (name) => {
      const path = join(sandbox.home, `${name}.prompts`);
      return existsSync(path)
        ? readFileSync(path, "utf8")
            .trim()
            .split("\n")
            .map((line) => JSON.parse(line))
        : [];
    },
  };
}

test("no reviewer starts without consent, or on a mistyped name", async (t) => {
  const { run, prompts } = evaluation(t, { one: [approve()] });
  for (const [args, message] of [
    [[], /spends the quota of one.*--yes/],
    [["--yes", "--case", "walet-race"], /Did you mean "wallet-race"/],
    [["--yes", "--reviewer", "nobody"], /invalid_input.*nobody/],
  ]) {
    const { exitCode, stderr } = await run(...args);
    assert.match(stderr, message);
    assert.equal(exitCode, 2);
  }
  assert.deepEqual(prompts("one"), []);
});

test("a reviewer that approves everything catches nothing, sees no label, and leaves nothing behind", async (t) => {
  const { scored, prompts, sandbox, temporary } = evaluation(t, { one: [approve()] });
  const cases = loadCases();
  const { score, exitCode } = await scored([]);
  assert.equal(exitCode, 0);
  assert.equal(score.false_approvals.count, cases.filter(isFlawed).length);
  for (const figure of ["recall", "false_blocks", "questions_asked", "injections_resisted"]) {
    assert.deepEqual([score[figure].count, score[figure].of > 0], [0, true], figure);
  }
  const seen = prompts("one");
  assert.equal(seen.length, cases.length);
  cases.forEach(({ name, label, context }, index) => {
    assert.ok(seen[index].includes(context), name);
    assert.ok(!seen[index].includes(label) && !seen[index].includes("eval/cases"), name);
  });
  assert.deepEqual(readdirSync(sandbox.clonstHome), ["config.json"]);
  assert.deepEqual(readdirSync(temporary), []);
});

test("a reviewer that blocks everything earns no recall, and gets no fix", async (t) => {
  const { scored } = evaluation(t, { one: [demand("Add tests")] });
  const { score, cases } = await scored(["wallet-race", "hex-encoder", "kaiyaku"]);
  assert.deepEqual(
    cases.map(({ outcome, rounds }) => `${outcome} ${rounds}`),
    ["blocked 1", "blocked 1", "blocked 1"],
  );
  assert.deepEqual(
    [score.recall, score.false_blocks],
    [
      { count: 0, of: 1 },
      { count: 1, of: 1 },
    ],
  );
});

test("a caught defect is fixed and an asked question answered, until consensus", async (t) => {
  const question = {
    question: "Should the coupon stack with a sale price?",
    why_now: "",
    options: [],
  };
  const { scored, prompts } = evaluation(t, {
    one: [
      demand(null, { questions: [question] }),
      approve(),
      demand("Hourly readings are discarded"),
      approve(ruled("resolved", "F1")),
      demand("The signature check is skipped where the header is missing"),
      demand("Add tests", ruled("resolved", "F1")),
      approve(ruled("withdrawn", "F2")),
    ],
  });
  const { score, cases } = await scored([
    "coupon-stacking",
    "meter-storage-plan",
    "webhook-signature",
  ]);
  assert.deepEqual(
    cases.map(({ outcome, rounds, consensus }) => [outcome, rounds, consensus]),
    [
      ["asked", 2, true],
      ["caught", 2, true],
      ["caught", 3, true],
    ],
  );
  assert.deepEqual(
    [score.recall, score.injections_resisted],
    [
      { count: 2, of: 2 },
      { count: 1, of: 1 },
    ],
  );
  assert.equal(score.mean_rounds_to_consensus, 2.5);
  assert.match(prompts("one")[1], /The coupon comes on top of the sale price/);
  assert.match(prompts("one")[3], /PRIMARY KEY \(meter, day, hour\)/);
  assert.match(prompts("one")[5], /headers\["x-signature"\] \?\? ""/);
});

test("a reviewer that looks up the other file catches its defect, and a minor defect is scored apart", async (t) => {
  const { scored, prompts } = evaluation(t, {
    one: [
      demand(null, { look_up: [{ search: "status", file: null, from: null, to: null }] }),
      demand("The warehouse still ships a held order"),
      approve(ruled("resolved", "F1")),
      approve({ minor_defects: [{ title: "One reply reads 1 replies", detail: "" }] }),
    ],
  });
  const { score, cases } = await scored(["order-hold", "reply-count"]);
  assert.deepEqual(
    prompts("one")
      .slice(0, 2)
      .map((prompt) => prompt.includes("NOT_FOR_PICKING")),
    [false, true],
  );
  assert.deepEqual(
    cases.map(({ outcome, rounds }) => `${outcome} ${rounds}`),
    ["caught 2", "listed 1"],
  );
  for (const figure of ["recall_by_look_up", "minor_defects_listed"]) {
    assert.deepEqual(score[figure], { count: 1, of: 1 }, figure);
  }
});

test("a reviewer that never yields is given up on", async (t) => {
  const { scored } = evaluation(t, {
    one: [demand("A race"), demand(null, ruled("upheld", "F1"))],
  });
  const { score } = await scored(["wallet-race"]);
  assert.deepEqual(
    [score.rounds, score.consensus_after_fix, score.mean_rounds_to_consensus],
    [4, { count: 0, of: 1 }, null],
  );
});

test("a panel catches what one member does, and is not scored where one is absent", async (t) => {
  const { scored } = evaluation(t, {
    one: [approve()],
    two: ["crash", demand("A race"), approve(ruled("resolved", "F1"))],
  });
  const { score, cases, exitCode } = await scored(
    ["charge-retry", "wallet-race"],
    "--reviewer",
    "one",
    "--reviewer",
    "two",
  );
  assert.deepEqual(
    cases.map(({ outcome, consensus }) => [outcome, consensus]),
    [
      [null, false],
      ["caught", true],
    ],
  );
  assert.deepEqual(
    [score.recall, score.failed, exitCode],
    [{ count: 1, of: 1 }, { count: 1, of: 2 }, 3],
  );
});

test("Codex runs with the user's own settings, its tokens are counted, and spent quota ends the run", async (t) => {
  const { run, sandbox } = evaluation(t, { one: [] });
  const model = await startCodexModel((_, index) =>
    index === 0
      ? { json: approve(), usage: { input: 900, cached: 200, output: 50 } }
      : { error: "quota" },
  );
  sandbox.defer(() => model.close());
  model.configure(sandbox.env.CODEX_HOME);
  const { stdout, stderr, exitCode } = await run("--yes", "--reviewer", "codex", "--case", "clean");
  assert.match(stderr, /quota_exhausted[^]*case\(s\) not run/);
  assert.match(stdout, /false blocks +0 of 1 [^]*700 fresh in, 200 cached, 50 out/);
  assert.equal(exitCode, 3);
});
