// Runs the shell steps of action.yml as a runner would, and lints the workflows that use it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, globSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { load } from "js-yaml";
import which from "which";
import { start } from "../cli/rig.ts";
import { approval, objection, question } from "../support/answers.ts";
import { TOKEN } from "../support/github/server.ts";
import { createSandbox, repositoryRoot, writeFiles } from "../support/sandbox.ts";
import { scriptCodex } from "../support/server.ts";
import { doubled, FIXED, pullRig, skip } from "./rig.ts";

const read = (path) => readFileSync(join(repositoryRoot, path), "utf8");
const action: any = load(read("action.yml"));
const { steps } = action.runs;

/** Each run starts on a clean machine, with nothing but the cache of the runs before it. */
function runner({ sandbox, github, theirGit }, mode) {
  const temp = join(sandbox.home, "runner");
  const cache = join(sandbox.home, "cache");
  const values = {
    "inputs.mode": () => mode,
    "inputs.reviewer": () => action.inputs.reviewer.default,
    "inputs.github-token": () => TOKEN,
    "runner.temp": () => temp,
    "github.event.pull_request.html_url": () => `${github.url}/pull/12`,
    "github.event.pull_request.base.sha": () => theirGit("rev-parse", "main"),
    "github.event.pull_request.head.sha": () => theirGit("rev-parse", "HEAD"),
  };
  const filled = (text) => text.replaceAll(/\$\{\{ (\S+) \}\}/g, (_, name) => values[name]());
  function copyCached(step, from, to) {
    const patterns = filled(step.with.path).trim().replaceAll(`${temp}/`, "").split("\n");
    for (const name of globSync(patterns, { cwd: from })) {
      cpSync(join(from, name), join(to, name), { recursive: true });
    }
  }
  const ofRunner = {
    GH_TOKEN: "",
    RUNNER_TEMP: temp,
    GITHUB_ACTION_PATH: repositoryRoot,
    GITHUB_SERVER_URL: "https://github.com",
    GITHUB_STEP_SUMMARY: join(temp, "summary"),
    CLONST_HOME: join(temp, "empty-home"),
  };

  return async (cwd = temp) => {
    for (const folder of [temp, join(sandbox.env.CODEX_HOME, "sessions")]) {
      rmSync(folder, { recursive: true, force: true });
    }
    writeFiles(temp, { summary: "" });
    let result = { code: 0, all: "" };
    for (const step of steps.filter(({ name }) => name !== "Build Clonst")) {
      const isWanted = step.if === undefined || step.if.endsWith(`inputs.mode == '${mode}'`);
      if (!isWanted || (result.code !== 0 && !step.if?.startsWith("always()"))) continue;
      if (step.uses?.includes("restore")) copyCached(step, cache, temp);
      else if (step.uses) copyCached(step, temp, cache);
      else {
        const own = Object.entries(step.env).map(([name, value]) => [name, filled(value)]);
        const env = { ...ofRunner, ...Object.fromEntries(own) };
        result = await start(sandbox, "bash", ["-eo", "pipefail", "-c", step.run], { cwd, env });
      }
    }
    return { ...result, summary: readFileSync(join(temp, "summary"), "utf8") };
  };
}

test(
  "the review posts, keeps its ledger from push to push, and runs no title",
  { skip },
  async (t) => {
    const rig = await pullRig(t);
    const { sandbox, github, push, summary } = rig;
    const title = '$(touch ran) `touch ran` "; touch ran; "';
    github.login = "github-actions[bot]";
    Object.assign(github.pulls[0], { title, label: `stranger:${title}` });
    const model = await scriptCodex(sandbox, [
      objection([doubled()]),
      approval({ F1: "resolved" }),
    ]);
    const run = runner(rig, "review");

    const first = await run();
    assert.equal(first.code, 1, first.all);
    assert.match(first.all, /^::stop-commands::(\S+)\n[^]*\n::\1::\n$/);
    assert.match(first.summary, /The refund is doubled/);
    assert.ok(model.requests[0].prompt.includes(title));
    assert.deepEqual(globSync("**/ran", { cwd: sandbox.home }), []);
    assert.deepEqual([(await run()).code, model.requests.length], [1, 1]);

    push({ "src/pay.js": FIXED });
    const second = await run();
    assert.equal(second.code, 0, second.all);
    assert.match(summary(), /Consensus[^]*Round 2[^]*#### Fixed/);
    assert.deepEqual(
      github.lineComments.map(({ body }) => /Resolved/.test(body)),
      [true],
    );
  },
);

test("a question does not hold the review for ever, and erases no finding", { skip }, async (t) => {
  const rig = await pullRig(t);
  const asking = objection([doubled()], {}, { questions: [question("Is a bonus meant?")] });
  await scriptCodex(rig.sandbox, [asking, objection([], { F1: "upheld" })]);
  const run = runner(rig, "review");
  await run();
  assert.match(rig.summary(), /Is a bonus meant/);
  rig.github.pulls[0].body = "No bonus is meant.";
  assert.equal((await run()).code, 1);
  assert.match(rig.summary(), /Changes needed[^]*The refund is doubled/);
  assert.equal(rig.github.lineComments.length, 1);
});

test("the gate passes on pushed approvals alone, and asks no reviewer", { skip }, async (t) => {
  const rig = await pullRig(t);
  const { sandbox, github, push, theirGit, review, clonst } = rig;
  const gate = async () => (await runner(rig, "check")(sandbox.project)).code;
  assert.equal(await gate(), 1);

  const cwd = join(sandbox.home, "colleague");
  await review(approval(), ["--base", "main"], { cwd });
  assert.equal((await clonst(["approvals", "save"], { cwd })).code, 0);
  theirGit("push", "-q", github.bare, "refs/notes/clonst");
  assert.equal(await gate(), 0);
  push({ "src/pay.js": FIXED });
  assert.equal(await gate(), 1);
  assert.match((await runner(rig, "revue")()).all, /Set mode to check or review/);
});

test("no script of the action holds an expression", () => {
  for (const { run = "" } of steps) assert.doesNotMatch(run, /\$\{\{/);
});

const actionlint = which.sync("actionlint", { nothrow: true });

test(
  "the action and the workflows pass actionlint",
  { skip: !actionlint && "actionlint is not on PATH" },
  (t) => {
    const sandbox = createSandbox(t);
    const recipes = [...read("docs/ci.md").matchAll(/```yaml\n([^]*?)```/g)];
    // actionlint checks the steps of a workflow, and of an action only how it is called.
    const inputs = Object.keys(action.inputs).map((name) => [name, { type: "string" }]);
    const asWorkflow = {
      on: { workflow_call: { inputs: Object.fromEntries(inputs) } },
      jobs: { action: { "runs-on": "ubuntu-latest", steps } },
    };
    const workflows = [
      read(".github/workflows/ci.yml"),
      JSON.stringify(asWorkflow, null, 2),
      ...recipes.map(([, text]) => text.replace("OWNER/clonst@COMMIT", "./")),
    ];
    const files = workflows.map((text, at) => [`.github/workflows/${at}.yml`, text]);
    sandbox.commit({ "action.yml": read("action.yml"), ...Object.fromEntries(files) });
    assert.equal(recipes.length, 3);
    assert.equal(execFileSync(actionlint, { cwd: sandbox.project, encoding: "utf8" }), "");
  },
);
