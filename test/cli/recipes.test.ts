// Runs the recipes of docs/ci.md as they stand there.

import assert from "node:assert/strict";
import { chmodSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import test from "node:test";
import { approval, demand, objection } from "../support/answers.ts";
import { builtProgram, repositoryRoot, writeFiles } from "../support/sandbox.ts";
import { BEFORE, cliRig, FIXED, offered, start } from "./rig.ts";

const page = readFileSync(join(repositoryRoot, "docs", "ci.md"), "utf8");
const [prePush, preCommit] = Array.from(
  page.matchAll(/```sh\n([^]*?)```/g),
  ([, script]) => script,
);
const reviewStep = /run: \|\n((?: {10}.*\n)+)/.exec(page)[1];
const skip = process.platform === "win32";

function install(folder, name, script) {
  writeFiles(folder, { [name]: script });
  chmodSync(join(folder, name), 0o755);
}

async function recipeRig(t, script) {
  const rig = await cliRig(t, script);
  const { sandbox } = rig;
  install(
    sandbox.home,
    "bin/clonst",
    `#!/bin/sh\nexec "${process.execPath}" "${builtProgram}" "$@"\n`,
  );
  sandbox.env.PATH = [join(sandbox.home, "bin"), sandbox.env.PATH].join(delimiter);
  sandbox.gitIn(sandbox.home, "init", "-q", "--bare", "remote.git");
  sandbox.git("remote", "add", "origin", join(sandbox.home, "remote.git"));
  install(sandbox.project, ".git/hooks/pre-push", prePush);
  const push = (...args) => start(sandbox, "git", ["push", "origin", ...args]);
  const first = await push("-u", "main");
  assert.deepEqual([first.code, /not reviewed/.test(first.stderr)], [0, true]);
  return { ...rig, push };
}

test(
  "the pre-push hook holds commits back until they are approved, and pays for nothing twice",
  { skip },
  async (t) => {
    const script = [objection(["Doubled"]), approval({ F1: "resolved" }), approval()];
    const { sandbox, model, json, push } = await recipeRig(t, script);
    sandbox.commit();
    const refused = await push();
    assert.deepEqual([refused.code, /Doubled/.test(refused.all)], [1, true]);

    sandbox.write({ "src/pay.js": FIXED });
    const uncommitted = await push();
    assert.deepEqual(
      [uncommitted.code, /Doubled/.test(uncommitted.all), model.requests.length],
      [1, true, 1],
    );

    sandbox.git("commit", "-qa", "--amend", "--no-edit");
    assert.equal((await push()).code, 0);
    sandbox.commit({ "README.md": "Refunds\n" });
    assert.deepEqual([(await push()).code, model.requests.length], [0, 2]);

    sandbox.commit({ "src/pay.js": BEFORE });
    assert.equal((await push()).code, 0);
    const rounds = (await json(["list"])).reviews.map(({ round }) => round);
    assert.deepEqual(rounds, [1, 2], "later work gets a review of its own");
  },
);

test(
  "the pre-push hook takes a new branch, a waiver and a deletion, and stops where the reviewer fails",
  { skip },
  async (t) => {
    const { sandbox, model, clonst, push } = await recipeRig(t, [
      { error: "quota" },
      objection(["Doubled"]),
    ]);
    sandbox.git("switch", "-qc", "refunds");
    sandbox.commit();
    assert.equal((await push("refunds")).code, 1);
    const [goOn] = offered((await push("refunds")).stdout);
    assert.equal((await clonst([...goOn, "--waive", "F1=A promotion"])).code, 0);
    assert.equal((await push("refunds")).code, 0);
    assert.equal((await push("--delete", "refunds")).code, 0);
    assert.equal(model.requests.length, 2);
  },
);

test("the pre-commit hook lets approved work through, and nothing else", { skip }, async (t) => {
  const { sandbox, clonst } = await recipeRig(t, [approval()]);
  install(sandbox.project, ".git/hooks/pre-commit", preCommit);
  const commit = async () => (await start(sandbox, "git", ["commit", "-am", "Refund"])).code;
  assert.equal(await commit(), 1);
  await clonst(["review"]);
  assert.equal(await commit(), 0);
});

test(
  "the workflow's review step leaves SARIF and a summary, and fails without consensus",
  { skip },
  async (t) => {
    const found = objection([demand("Doubled", { file: "src/pay.js", quote: "amount * 2" })]);
    const { sandbox, model } = await recipeRig(t, [found, { text: "Hmm." }, { text: "Hmm." }]);
    sandbox.git("switch", "-q", "--detach");
    sandbox.commit();
    const file = (name) => join(sandbox.home, name);
    const env = {
      BASE: "origin/main",
      GOAL: '--Cap "refunds"',
      RUNNER_TEMP: sandbox.home,
      GITHUB_OUTPUT: file("output"),
      GITHUB_STEP_SUMMARY: file("summary"),
    };
    assert.equal((await start(sandbox, "bash", ["-ec", reviewStep], { env })).code, 1);
    assert.ok(model.requests[0].prompt.includes(env.GOAL));
    assert.equal(JSON.parse(readFileSync(file("clonst.sarif"), "utf8")).runs[0].results.length, 1);
    assert.equal(readFileSync(file("output"), "utf8"), "sarif=true\n");
    assert.match(readFileSync(file("summary"), "utf8"), /Doubled/);

    assert.equal((await start(sandbox, "bash", ["-ec", reviewStep], { env })).code, 1);
    assert.match(readFileSync(file("clonst.sarif"), "utf8"), /"executionSuccessful": false/);
    assert.equal(readFileSync(file("output"), "utf8"), "sarif=true\n", "no second upload");
  },
);
