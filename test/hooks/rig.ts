import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { createSandbox, repositoryRoot } from "../support/sandbox.ts";
import { reviewRig } from "../support/server.ts";

export const FILES = {
  "pay.js": "export const fee = 1;\n",
  "tax.js": "export const rate = 1;\n",
  "README.md": "Pay\n",
};
export const CHANGE = { "pay.js": "export const fee = 2;\n" };
export const UNCOMMITTED = { target: { scope: "uncommitted" } };

export const hookProgram = join(repositoryRoot, "hooks", "run.cjs");

export const runHook = (sandbox, input, env = {}) =>
  spawnSync(process.execPath, [hookProgram], {
    input,
    env: { ...sandbox.env, ...env },
    encoding: "utf8",
  });

/** Each event gives what the author is told, or null. A hook that failed is no silent hook, so that throws. */
export function conversation(sandbox, session_id = "one") {
  function fire(hook_event_name, fields, env = {}) {
    const event = { hook_event_name, session_id, cwd: sandbox.project, ...fields };
    const { status, stdout, stderr } = runHook(sandbox, JSON.stringify(event), env);
    assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
    if (stdout === "") return null;
    const output = JSON.parse(stdout).hookSpecificOutput;
    assert.equal(output.hookEventName, hook_event_name);
    return output.additionalContext ?? output.permissionDecisionReason;
  }
  return {
    start: (fields = {}) => fire("SessionStart", { source: "startup", ...fields }),
    stop: (fields = {}, env = {}) =>
      fire("Stop", { stop_hook_active: false, background_tasks: [], ...fields }, env),
    present: (plan, env = {}) =>
      fire("PreToolUse", { tool_name: "ExitPlanMode", tool_input: { plan } }, env),
  };
}

function begin(sandbox, earlierChanges) {
  sandbox.commit(FILES);
  sandbox.write(earlierChanges);
  const hooks = conversation(sandbox);
  hooks.start();
  return { sandbox, ...hooks };
}

/** A conversation that has begun in a small repository. */
export const hookRig = (t, earlierChanges = {}) => begin(createSandbox(t), earlierChanges);

/** The same, with a server whose reviewer follows `script`. */
export async function reviewedRig(t, script, earlierChanges = {}) {
  const rig = await reviewRig(t, script);
  return { ...rig, ...begin(rig.sandbox, earlierChanges) };
}
