// `.clonst.json` in real reviews and checks.

import assert from "node:assert/strict";
import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { changesToCheck, coverageOf } from "../../src/approvals/coverage.ts";
import { openIndex } from "../../src/approvals/index/open.ts";
import { PastReviews } from "../../src/approvals/past-reviews.ts";
import { closedPathsIn } from "../../src/reviewers/common/closed-paths.ts";
import { loadConfig } from "../../src/settings/load.ts";
import { homeAt } from "../../src/store/home.ts";
import { reviewRigs } from "../ledger/rig.ts";
import { approval, demand, lookUp, objection } from "../support/answers.ts";
import { writeFiles } from "../support/sandbox.ts";

const FILE = ".clonst.json";
const UNCOMMITTED = { scope: "uncommitted" };
const EXCUSE = { id: "D1", point: "No check", ruling: "waive", answer: "Trust me", file: "a.js" };

function team(t, inBase, config = {}) {
  const newRig = reviewRigs(t, config);
  const { sandbox } = newRig();
  sandbox.commit({
    "a.js": "",
    "private/list.js": "CUSTOMER_1\n",
    ...(inBase && { [FILE]: inBase }),
  });
  sandbox.write({ "a.js": "CHANGE_A\n" });
  const home = homeAt(sandbox.clonstHome);
  async function review(request = {}, replies = [approval()]) {
    const rig = newRig();
    const result: any = await rig.call({ target: UNCOMMITTED, ...request }, replies);
    return { ...result, turns: rig.turns, sent: rig.turns.map(({ prompt }) => prompt).join() };
  }
  async function uncovered(target = UNCOMMITTED) {
    const question = { cwd: sandbox.project, target, config: loadConfig(home).config };
    const past = new PastReviews(home, await openIndex(home));
    const coverage = await coverageOf(await changesToCheck(question), past);
    return coverage.uncovered
      .map(({ file }) => file)
      .toSorted((one, other) => (one < other ? -1 : 1));
  }
  return { ...sandbox, clonst: home, review, uncovered };
}

test("a change that excludes or excuses itself is reviewed in full", async (t) => {
  const repository = team(t, null);
  repository.write({ [FILE]: { exclude: ["a.js", FILE], decisions: [EXCUSE] } });
  const excused = objection([demand("No check", { file: "a.js", repeats: "D1" })]);
  async function assertReviewedInFull(target) {
    const result = await repository.review({ target }, [excused]);
    assert.match(result.sent, /CHANGE_A/);
    assert.doesNotMatch(result.sent, /BEGIN STANDING/);
    assert.equal(result.subject.files, 2);
    assert.ok(result.findings.every(({ status }) => status === "open"));
    assert.deepEqual(await repository.uncovered(target), [FILE, "a.js"]);
  }
  await assertReviewedInFull(UNCOMMITTED);
  repository.git("checkout", "-q", "-b", "topic");
  repository.commit();
  await assertReviewedInFull({ scope: "branch" });
  await assertReviewedInFull({ scope: "commit" });
});

test("the base's exclusions hold, but never for the file itself", async (t) => {
  const repository = team(t, { exclude: ["*.json", "a.js"], deny_read: [".clonst*"] });
  assert.deepEqual(await repository.uncovered(), []);
  repository.commit({ ".gitattributes": "*.json linguist-generated\n" });
  repository.write({ "a.js": "CHANGE_B\n", [FILE]: { default_language: "fr" } });
  assert.deepEqual(await repository.uncovered(), [FILE]);
  const { sent } = await repository.review();
  assert.match(sent, /Write your prose in French[^]*default_language/);
  assert.doesNotMatch(sent, /CHANGE_B/);
  assert.deepEqual(await repository.uncovered(), []);
});

test("where the user's own settings deny the file, a change to it is not covered", async (t) => {
  const repository = team(t, {}, { deny_read: ["*.json"] });
  repository.write({ [FILE]: { exclude: ["a.js"] } });
  assert.doesNotMatch((await repository.review()).sent, /"exclude"/);
  assert.deepEqual(await repository.uncovered(), [FILE]);
});

test("a file that only a new pattern denies is neither sent nor covered", async (t) => {
  const repository = team(t, { deny_read: ["private/"] });
  repository.write({ [FILE]: { deny_read: ["a.js"] }, "private/list.js": "CUSTOMER_2\n" });
  const { sent, consensus } = await repository.review();
  assert.equal(consensus, true);
  assert.doesNotMatch(sent, /CHANGE_A|CUSTOMER/);
  assert.deepEqual(await repository.uncovered(), ["a.js"]);
});

test("its denials hold for whole files, look-ups and a shell, also beside pasted text", async (t) => {
  const repository = team(t, { deny_read: ["/private/"] }, { deny_read: ["!private/"] });
  const replies = [lookUp([{ search: "CUSTOMER" }, { file: "private/list.js" }]), approval()];
  const subjects = [
    { target: UNCOMMITTED },
    { target: { scope: "files", paths: ["."] } },
    { target: undefined, content: "A plan" },
  ];
  for (const subject of subjects) {
    const request = { ...subject, project_path: repository.project };
    const { sent, turns } = await repository.review(request, replies);
    assert.match(sent, /BEGIN LOOK_UPS/);
    assert.doesNotMatch(sent, /CUSTOMER_1/);
    const { inside } = await closedPathsIn({ ...turns[0], projectPath: repository.project });
    assert.ok(inside.has("private"));
  }
});

test("a repository inside an open folder keeps its own denials", async (t) => {
  const repository = team(t, { deny_read: ["private/"] });
  const folder = join(repository.home, "all");
  writeFiles(folder, { "notes.js": "CUSTOMER_FACING\n" });
  repository.git("clone", "-q", ".", join(folder, "shop"));
  const request = { target: undefined, content: "A plan", project_path: folder };
  const { sent, turns } = await repository.review(request, [
    lookUp([{ search: "CUSTOMER" }]),
    approval(),
  ]);
  assert.match(sent, /CUSTOMER_FACING/);
  assert.doesNotMatch(sent, /CUSTOMER_1/);
  const { inside } = await closedPathsIn({ ...turns[0], projectPath: folder });
  assert.ok(inside.has("shop/private"));
});

test("a repository keeps its denials where a folder above it is reviewed", async (t) => {
  const repository = team(t, null);
  repository.write({
    [`lib/${FILE}`]: { deny_read: ["own/"] },
    "lib/own/list.js": "CUSTOMER_2\n",
    "lib/b.js": "CHANGE_B\n",
  });
  repository.gitIn(join(repository.project, "lib"), "init", "-q");
  for (const paths of [["lib"], ["lib/own/list.js", "lib/b.js"]]) {
    const { sent } = await repository.review({ target: { scope: "files", paths } });
    assert.match(sent, /CHANGE_B/);
    assert.doesNotMatch(sent, /CUSTOMER_2/);
  }
});

test("a repository chooses no reviewer, opens nothing and weakens nothing", async (t) => {
  const forbidden = {
    reviewers: ["mine"],
    command_reviewers: { mine: ["node", "-v"] },
    open_project: "always",
    redact_secrets: false,
    split_large_changes: true,
    codex_model: "costly",
  };
  const shared = { ...forbidden, deny_read: ["!.env"], suggested_max_rounds: 99 };
  const repository = team(t, shared, { suggested_max_rounds: 1 });
  const token = `ghp_${"a1B2c3D4e5".repeat(4).slice(0, 36)}`;
  repository.write({ ".env": "PASSWORD_1\n", "a.js": `send("${token}");\n` });
  const result = await repository.review({}, [objection(["Wrong"])]);
  assert.partialDeepStrictEqual(result.turns, [
    { reviewer: "codex", config: { codex_model: null } },
  ]);
  assert.match(result.sent, /The project is closed/);
  assert.ok(!result.sent.includes(token) && !result.sent.includes("PASSWORD_1"));
  assert.equal(result.next_action_kind, "checkpoint");
  for (const name of [...Object.keys(forbidden), "!.env", "suggested_max_rounds"]) {
    assert.ok(
      result.warnings.some((warning) => warning.startsWith(`${FILE}: "${name}"`)),
      name,
    );
  }
});

test("a team can ask for earlier checkpoints", async (t) => {
  const result = await team(t, { suggested_max_rounds: 1 }).review({}, [objection(["Wrong"])]);
  assert.equal(result.next_action_kind, "checkpoint");
});

test("a broken working copy stops every review, and exempts nothing", async (t) => {
  const repository = team(t, {});
  const broken = ['{"deny_read": ["a.js"]', '{"denyy_read": ["a.js"]}', '{"deny_read": [null]}'];
  for (const text of broken) {
    repository.write({ [FILE]: text });
    for (const subject of [{}, { target: undefined, content: "A plan" }]) {
      const { kind, message, sent } = await repository.review(subject);
      assert.deepEqual([kind, sent], ["invalid_input", ""]);
      assert.match(message, /\.clonst\.json, line 1/);
    }
    assert.deepEqual(await repository.uncovered(), [FILE, "a.js"]);
  }
  rmSync(join(repository.project, FILE));
  symlinkSync("a.js", join(repository.project, FILE));
  assert.match((await repository.review()).message, /not a readable, regular file/);
});

test("the repair of a broken base is reviewed with no shared exclusion or decision", async (t) => {
  const sound = JSON.stringify({ exclude: ["a.js"], decisions: [EXCUSE], deny_read: ["private/"] });
  const repository = team(t, sound.slice(0, -1));
  repository.write({ [FILE]: sound, "private/list.js": "CUSTOMER_2\n" });
  const { sent, warnings } = await repository.review();
  assert.match(sent, /CHANGE_A/);
  assert.doesNotMatch(sent, /CUSTOMER|BEGIN STANDING/);
  assert.match(warnings.join(), /In the base commit, \.clonst\.json, line 1/);

  rmSync(join(repository.project, FILE));
  assert.match((await repository.review()).message, /copy in the base commit is broken/);
});
