// The installed plugin in the real Claude Code.
import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { claudeRig, PLUGIN_TOOL, readJson } from "../install/rig.ts";
import { approval, objection } from "../support/answers.ts";
import { builtProgram, repositoryRoot } from "../support/sandbox.ts";
import { CHANGE, FILES, UNCOMMITTED } from "./rig.ts";

const EDITING = ["--permission-mode", "acceptEdits"];
const reminders = (requests) => requests.at(-1).history.split("No Clonst review covers").length - 1;

async function pluginRig(t, codexScript = []) {
  const rig = await claudeRig(t, codexScript);
  rig.sandbox.commit(FILES);
  await rig.setup(["--plugin", "--allow"]);
  const write = (name, content) => ({
    tool: "Write",
    input: { file_path: join(rig.sandbox.project, name), content },
  });
  return { ...rig, write };
}

test("the plugin validates, and has the package's version", async (t) => {
  const { run } = await claudeRig(t);
  const manifest = join(repositoryRoot, ".claude-plugin", "plugin.json");
  for (const path of [repositoryRoot, manifest]) {
    const { exitCode, stdout } = await run("claude", ["plugin", "validate", "--strict", path]);
    assert.equal(exitCode, 0, stdout);
  }
  assert.equal(readJson(manifest).version, readJson(join(repositoryRoot, "package.json")).version);
});

test("Claude Code is reminded once after it changes logic, and not of earlier or approved changes", async (t) => {
  const { sandbox, converse, write } = await pluginRig(t, [approval()]);
  sandbox.write(CHANGE);
  const turn = (script) => converse("Go on.", script, [...EDITING, "--continue"]);
  assert.equal(
    reminders(await converse("Write notes.", [write("NOTES.md", "Notes\n")], EDITING)),
    0,
  );
  const reminded = await turn([write("refund.js", "1;\n")]);
  assert.match(reminded.at(-1).history, /changes: "refund\.js" \(not reviewed\), in/);
  assert.deepEqual([reminded.length, reminders(reminded)], [3, 1]);
  assert.equal((await turn([])).length, 1);
  const reviewed = await turn([write("fee.js", "1;\n"), { tool: PLUGIN_TOOL, input: UNCOMMITTED }]);
  assert.equal(JSON.parse(reviewed[2].toolResult.text).consensus, true);
  assert.deepEqual([reviewed.length, reminders(reviewed)], [3, 1]);
});

test("/clonst:review asks for a review, and the next conversation hears that it is unfinished", async (t) => {
  const { sandbox, converse } = await pluginRig(t, [objection(["Wrong fee"])]);
  sandbox.write(CHANGE);
  const requests = await converse("/clonst:review the rounding", [
    { tool: PLUGIN_TOOL, input: UNCOMMITTED },
  ]);
  assert.match(requests[0].history, /Their words, if any: the rounding\s+Call `clonst_review`/);
  const { thread_id } = JSON.parse(requests[1].toolResult.text);
  const [next] = await converse("Hello.", []);
  assert.ok(next.history.includes(`Unfinished Clonst reviews in this project: ${thread_id}`));
});

test("a plan presented on a clean tree is sent back, reviewed as a plan, and then passes", async (t) => {
  const { converse, codex } = await pluginRig(t, [approval()]);
  const plan = "# Refunds\n\nAdd a refund table.\n";
  const writePlan = ({ system, history }) => {
    const [file_path] = /\S+[\\/]plans[\\/]\S+\.md/.exec(system + history);
    return { tool: "Write", input: { file_path, content: plan } };
  };
  const script = [
    writePlan,
    { tool: "ExitPlanMode" },
    { tool: PLUGIN_TOOL, input: { content: plan } },
  ];
  const planning = ["--permission-mode", "plan", "--permission-prompt-tool", "stdio"];
  const requests = await converse("Plan refunds.", [...script, { tool: "ExitPlanMode" }], planning);
  const [sentBack, review, presented] = requests.slice(2).map(({ toolResult }) => toolResult.text);
  assert.match(sentBack, /No Clonst review has seen this plan/);
  assert.equal(JSON.parse(review).consensus, true);
  assert.match(JSON.stringify(codex.requests[0].body), /Add a refund table/);
  assert.doesNotMatch(presented, /Clonst/);
});

test("where Claude is the reviewer, the user's Clonst hooks do nothing", async (t) => {
  const { sandbox, run, converse, write, script } = await pluginRig(t);
  const memory = join(sandbox.clonstHome, "logs", "hooks");
  sandbox.write(CHANGE);
  script([{ json: approval() }]);
  const review = await run(process.execPath, [
    builtProgram,
    "review",
    "--reviewer",
    "claude",
    "--read-project",
  ]);
  assert.deepEqual([review.exitCode, existsSync(memory)], [0, false], review.stderr);

  // A command reviewer can start Claude Code with its hooks on.
  sandbox.env.CLONST_CHILD = "1";
  assert.equal(reminders(await converse("Edit.", [write("a.js", "1;\n")], EDITING)), 0);
  assert.equal(existsSync(memory), false);
  delete sandbox.env.CLONST_CHILD;
  rmSync(join(sandbox.project, "a.js"));
  assert.equal(reminders(await converse("Edit.", [write("a.js", "1;\n")], EDITING)), 1);
  assert.equal(existsSync(memory), true);
});
