import assert from "node:assert/strict";
import test from "node:test";
import { approval, demand, objection } from "../support/answers.ts";
import { panelRig } from "../support/panel.ts";
import { until } from "../support/sandbox.ts";
import { reportOf, startServer, statusesOf } from "../support/server.ts";
import { sourceFile } from "../support/workload.ts";

const at = (title, quote) => demand(title, { quote });
const pair = ["codex", "claude"];

test("a panel runs at once, each rules on its own findings, and consensus needs them all", async (t) => {
  let arrived = 0;
  const together = (answer) => () => (
    arrived++,
    until(() => arrived >= 3, "all three reviewers").then(() => answer)
  );
  const { review, models, sandbox } = await panelRig(t, {
    codex: [
      together(objection([at("Race", "charge()"), at("Leak", "open()")])),
      approval({ F1: "resolved", F2: "resolved", F3: "resolved" }),
      approval(),
    ],
    claude: [
      together(objection([at("Race", "charge()")])),
      objection([], { F3: "upheld" }),
      approval({ F3: "resolved" }),
    ],
    gemini: [together(approval()), approval(), approval()],
    name: "claude-code",
  });
  const first = await review({
    content: "open()\ncharge()\n",
    reviewers: ["codex", "Claude", "gemini"],
    project_path: sandbox.project,
  });
  const { thread_id } = first;
  assert.deepEqual(first.required_changes, [
    "F1 [major, codex] line 2: Race",
    "F3 [major, claude] line 2: Race",
    "F2 [major, codex] line 1: Leak",
  ]);
  assert.match(models.gemini.requests[0].prompt, /open to you through look-ups/);

  const second = await review({ thread_id, content: "lock()\n" });
  assert.deepEqual(
    [second.consensus, statusesOf(second)],
    [false, { F1: "resolved", F2: "resolved", F3: "open" }],
  );
  assert.doesNotMatch(models.claude.requests[1].history, /Leak/);
  const third = await review({ thread_id, content: "lock()\nunlock()\n" });
  // Each round: 100 from Codex, 20 from Claude, and 20 each from Gemini and its routing model.
  assert.deepEqual(
    [third.consensus, third.reviewers.length, third.total_usage.output_tokens],
    [true, 3, 480],
  );
  assert.match(reportOf(third), /vendor/);
});

test("a retry pays only for the reviewer that failed, in the same round, also at the limit", async (t) => {
  const { review, models } = await panelRig(t, {
    codex: [approval()],
    claude: [{ error: "quota" }, { error: "quota" }, approval()],
  });
  const first = await review({ content: "v1", reviewers: pair });
  const { thread_id } = first;
  assert.deepEqual(
    [first.round, first.consensus, first.next_action_kind],
    [1, false, "checkpoint"],
  );
  assert.match(first.warnings.join(), /claude did not answer \(quota_exhausted\)/);
  const again = await review({ thread_id });
  assert.deepEqual(
    [again.round, again.next_action_kind, again.critique],
    [1, "checkpoint", "[codex] Reviewed."],
  );
  const retried = await review({ thread_id, max_rounds: 1 });
  assert.deepEqual(
    [retried.round, retried.consensus, retried.warnings, models.codex.requests.length],
    [1, true, undefined, 1],
  );
});

test("a reviewer that missed a round is sent all that changed since the last one that it answered", async (t) => {
  const { review, models } = await panelRig(t, {
    codex: () => approval(),
    claude: [approval(), { error: "overloaded" }, approval()],
  });
  const v1 = sourceFile(1);
  const v2 = v1.replace("x * 7 +", "SECOND +");
  const { thread_id } = await review({ content: v1, reviewers: pair });
  assert.equal(
    (await review({ thread_id, content: v2, changes_made: "Said in round 2." })).consensus,
    false,
  );
  assert.equal(
    (await review({ thread_id, content: v2.replace("x * 90 +", "THIRD +") })).consensus,
    true,
  );
  assert.match(
    models.claude.requests.at(-1).prompt,
    /answered in round 1[^]*SECOND[^]*THIRD[^]*Said in round 2/,
  );
  assert.doesNotMatch(models.codex.requests.at(-1).prompt, /SECOND/);
});

test("the open findings of a dropped reviewer pass to the rest", async (t) => {
  const { review, models } = await panelRig(t, {
    codex: [approval(), approval({ F1: "withdrawn" })],
    claude: [objection(["Race"])],
  });
  const { thread_id } = await review({ content: "v1", reviewers: pair });
  const result = await review({ thread_id, reviewers: "codex" });
  assert.deepEqual([result.consensus, statusesOf(result)], [true, { F1: "withdrawn" }]);
  assert.match(models.codex.requests[1].prompt, /F1 \[major\]: Race/);
  assert.match(reportOf(result), /dropped|off the panel/i);
});

test("a fallback stands in with the recap where quota is out, but not for other failures", async (t) => {
  const { review, models } = await panelRig(t, {
    codex: [objection(["Race"]), { error: "overloaded" }, { error: "quota" }],
    claude: [approval({ F1: "resolved" })],
    config: { fallback_reviewers: ["claude"] },
  });
  const { thread_id } = await review({ content: "v1", context: "Whole cents." });
  assert.deepEqual(
    [(await review({ thread_id, content: "v2" })).kind, models.claude.requests.length],
    ["exec_failed", 0],
  );
  const result = await review({ thread_id });
  assert.deepEqual([result.round, result.consensus], [2, true]);
  assert.match(result.warnings.join("\n"), /claude reviewed in place of codex/);
  assert.match(
    models.claude.requests[0].prompt,
    /How to review[^]*Whole cents[^]*v2[^]*F1 \[major\]: Race/,
  );
});

test("a reviewer without a session gets everything again, in its follow-up too", async (t) => {
  const program = `const prompt = require("fs").readFileSync(0, "utf8");
    const whole = /How to review[^]*THE PLAN[^]*Prose alone/.test(prompt);
    console.log(whole ? ${JSON.stringify(JSON.stringify(approval()))} : "Prose alone.");`;
  const { review } = await panelRig(t, {
    config: {
      reviewers: ["local"],
      command_reviewers: { local: [process.execPath, "-e", program] },
    },
  });
  const result = await review({ content: "THE PLAN" });
  assert.deepEqual([result.consensus, result.usage], [true, null]);
});

test("upholding another reviewer's finding makes it a finding of one's own", async (t) => {
  const { review } = await panelRig(t, {
    codex: [objection(["Race"]), approval({ F1: "resolved" })],
    claude: [approval(), objection([], { F1: "upheld" })],
  });
  const { thread_id } = await review({ content: "v1", reviewers: pair });
  const result = await review({ thread_id, content: "v2" });
  assert.deepEqual(
    [statusesOf(result), result.findings[1].reviewer],
    [{ F1: "resolved", F2: "open" }, "claude"],
  );
});

test("an id that nobody knows costs no member of a panel any quota", async (t) => {
  const { review, models } = await panelRig(t, { claude: [approval()] });
  const result = await review({ thread_id: crypto.randomUUID(), content: "v1", reviewers: pair });
  assert.deepEqual([result.kind, models.claude.requests.length], ["invalid_input", 0]);
});

test("a drop whose round fails moves no finding", async (t) => {
  const { review } = await panelRig(t, {
    codex: [approval(), { error: "overloaded" }, approval()],
    claude: [objection(["Race"]), approval({ F1: "resolved" })],
  });
  const { thread_id } = await review({ content: "v1", reviewers: pair });
  assert.equal((await review({ thread_id, reviewers: ["codex"] })).kind, "exec_failed");
  assert.equal((await review({ thread_id, content: "v2", reviewers: pair })).consensus, true);
});

test("no fallback adopts a session that only Codex could know", async (t) => {
  const { sandbox } = await panelRig(t, {});
  const approves = [process.execPath, "-p", JSON.stringify(JSON.stringify(approval()))];
  sandbox.configure({ fallback_reviewers: ["local"], command_reviewers: { local: approves } });
  const { review } = await startServer(sandbox, { env: { PATH: sandbox.project } });
  assert.equal((await review({ content: "v1" })).consensus, true);
  assert.equal(
    (await review({ thread_id: crypto.randomUUID(), content: "v1" })).kind,
    "cli_not_found",
  );
});
