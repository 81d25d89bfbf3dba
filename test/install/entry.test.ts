import assert from "node:assert/strict";
import test from "node:test";
import { execa } from "execa";
import { approval, objection } from "../support/answers.ts";
import { builtProgram, createSandbox } from "../support/sandbox.ts";
import { scriptCodex, startServer } from "../support/server.ts";

/** The Node that ran npm, and so the build. The other tests run on the pinned one. */
const userNode = process.env.npm_node_execpath ?? process.execPath;

test("the server reviews on the user's own Node", async (t) => {
  const sandbox = createSandbox(t);
  await scriptCodex(sandbox, [objection(["Race"]), approval({ F1: "resolved" })]);
  const { review } = await startServer(sandbox, { command: [userNode, builtProgram] });
  const { thread_id } = await review({ content: "v1" });
  assert.equal((await review({ thread_id, content: "v2" })).consensus, true);
});

test("`clonst hook` serves a hook that was added by hand", async (t) => {
  const { project, env } = createSandbox(t);
  const event = {
    hook_event_name: "PreToolUse",
    session_id: "s",
    cwd: project,
    tool_name: "ExitPlanMode",
    tool_input: { plan: "Drop it." },
  };
  const { stdout } = await execa(userNode, [builtProgram, "hook"], {
    env,
    extendEnv: false,
    input: JSON.stringify(event),
  });
  assert.equal(JSON.parse(stdout).hookSpecificOutput.permissionDecision, "deny");
});
