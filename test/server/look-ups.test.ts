// Look-ups with every kind of reviewer, through the real programs.

import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { execa } from "execa";
import { approval, demand, lookUp, objection } from "../support/answers.ts";
import { panelRig } from "../support/panel.ts";
import { builtProgram, createSandbox, repositoryRoot, until } from "../support/sandbox.ts";
import { reviewRig, scriptCodex, scriptModel, startServer } from "../support/server.ts";

const CALLER = "refund(order.cents / 100);";
const ASKS = lookUp([{ search: "refund(" }, { file: ".env" }]);
const OBJECTS = objection([demand("Passes euros", { file: "order.js", quote: CALLER })]);
/** It objects only once it has been shown the caller. */
const careful = ({ prompt }) => (prompt.includes(CALLER) ? OBJECTS : ASKS);

const COMMAND = `
const prompt = require("node:fs").readFileSync(0, "utf8");
console.log(JSON.stringify(prompt.includes(${JSON.stringify(CALLER)}) ? ${JSON.stringify(OBJECTS)} : ${JSON.stringify(ASKS)}));`;

function changeRefund(sandbox) {
  sandbox.commit({ "pay.js": "const refund = (euros) => euros;\n", "order.js": `${CALLER}\n` });
  sandbox.write({
    "pay.js": "const refund = (cents) => cents;\n",
    ".env": "KEY=refund(hunter2)\n",
  });
  return { target: { scope: "uncommitted" }, project_path: sandbox.project };
}

test("Codex, Claude, Gemini and a command each prove a defect from a file that they look up", async (t) => {
  const reviewers = ["codex", "claude", "gemini", "local"];
  const config = { reviewers, command_reviewers: { local: [process.execPath, "-e", COMMAND] } };
  const scripts = { codex: careful, claude: careful, gemini: careful };
  const { review, sandbox, models } = await panelRig(t, { ...scripts, config });
  const progress = [];
  const onprogress = ({ message }) => progress.push(message);
  const result = await review(changeRefund(sandbox), { onprogress });

  assert.deepEqual(
    result.findings.map(({ reviewer, file, anchored }) => [reviewer, file, anchored]),
    reviewers.map((reviewer) => [reviewer, "order.js", true]),
  );
  assert.equal(result.round, 1);
  assert.match(progress.join("\n"), /gemini: reading 2 look-ups/);
  for (const [name, { requests }] of Object.entries(models)) {
    assert.equal(requests.length, 2, name);
    assert.doesNotMatch(JSON.stringify(requests.map(({ body }) => body)), /hunter2/, name);
  }
  assert.deepEqual(models.claude.requests[0].tools, []);
});

test("by default, an open project gives Codex no shell", async (t) => {
  const { review, sandbox, model } = await reviewRig(t, [{ command: "cat order.js" }, approval()]);
  await review(changeRefund(sandbox));
  assert.ok(!model.requests[1].history.includes(CALLER));
});

test("Claude Code in plan mode gets a plan checked against the project", async (t) => {
  const sandbox = createSandbox(t);
  const { project_path } = changeRefund(sandbox);
  await scriptCodex(sandbox, careful);
  const call = {
    tool: "mcp__clonst__clonst_review",
    input: { content: "Use cents.", project_path },
  };
  const claude = await scriptModel(sandbox, "claude", [call, { text: "Done." }]);
  const server = { command: process.execPath, args: [builtProgram, "mcp"] };
  const config = JSON.stringify({ mcpServers: { clonst: server } });
  await execa(
    "claude",
    ["-p", "--permission-mode", "plan", "--mcp-config", config, "--allowedTools", "mcp__clonst"],
    {
      cwd: sandbox.project,
      env: { ...sandbox.env, ...claude.env },
      extendEnv: false,
      input: "Plan.",
    },
  );
  const [finding] = JSON.parse(claude.requests[1].toolResult.text).findings;
  assert.deepEqual([finding.file, finding.anchored], ["order.js", true]);
});

test("killed around a look-up, the round goes on and no turn is paid for twice", async (t) => {
  const preload = `--require ${JSON.stringify(join(repositoryRoot, "test/support/kill-at.cjs"))}`;
  const { review, sandbox, model } = await reviewRig(t, (request) =>
    request.prompt.includes("Round 1") ? approval() : careful(request),
  );
  const first = changeRefund(sandbox);
  for (const step of ["before turn_finished", "during looked_up", "after looked_up"]) {
    const { thread_id } = await review({ content: step });
    const paid = model.requests.length;
    const call = { thread_id, project_path: first.project_path };
    const doomed = await startServer(sandbox, { env: { NODE_OPTIONS: preload, KILL_AT: step } });
    await assert.rejects(doomed.review(call), undefined, step);
    const result = await until(async () => {
      const attempt = await review(call);
      return attempt.kind !== "busy" && attempt;
    });
    assert.deepEqual(
      [result.round, result.findings.length, model.requests.length - paid],
      [2, 1, 2],
      step,
    );
  }
});

test("an interrupted round looks nothing up once the user has closed every project", async (t) => {
  const preload = `--require ${JSON.stringify(join(repositoryRoot, "test/support/kill-at.cjs"))}`;
  const { review, status, sandbox, model } = await reviewRig(t, [ASKS, approval(), approval()]);
  const env = { NODE_OPTIONS: preload, KILL_AT: "after turn_finished" };
  await assert.rejects((await startServer(sandbox, { env })).review(changeRefund(sandbox)));
  sandbox.configure({ open_project: "never" });
  await review({ thread_id: (await status()).reviews[0].thread_id });
  assert.match(model.requests[1].prompt, /BEGIN LOOK_UPS/);
  assert.ok(!model.requests.at(-1).history.includes(CALLER));
});
