import assert from "node:assert/strict";
import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { execa } from "execa";
import { approval, objection } from "../support/answers.ts";
import { builtProgram, createSandbox } from "../support/sandbox.ts";
import { scriptCodex, startServer } from "../support/server.ts";

/** The Node that ran npm, and so the build. The other tests run on the pinned one. */
const userNode = process.env.npm_node_execpath ?? process.execPath;

test("on the Node that built it, the server reviews from its compiled code, and also where that is damaged", async (t) => {
  const sandbox = createSandbox(t);
  await scriptCodex(sandbox, ({ prompt }) =>
    prompt.includes("Round 1") ? objection(["Race"]) : approval({ F1: "resolved" }),
  );
  const copy = join(sandbox.home, "copy");
  cpSync(dirname(builtProgram), copy, { recursive: true });
  writeFileSync(join(copy, "package.json"), '{ "type": "module" }');
  const command = [userNode, join(copy, "index.js")];
  const { thread_id } = await (await startServer(sandbox, { command })).review({ content: "v1" });

  writeFileSync(
    join(
      copy,
      readdirSync(copy).find((name) => name.endsWith(".cache")),
    ),
    "not compiled code",
  );
  assert.equal(
    (await (await startServer(sandbox, { command })).review({ thread_id, content: "v2" }))
      .consensus,
    true,
  );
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
