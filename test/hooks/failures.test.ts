import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { writeFiles } from "../support/sandbox.ts";
import { CHANGE, hookRig, runHook } from "./rig.ts";

const eventIn = (cwd, hook_event_name) =>
  JSON.stringify({
    hook_event_name,
    session_id: "one",
    cwd,
    tool_name: "ExitPlanMode",
    tool_input: { plan: "Go" },
  });

function assertLetsGo({ status, stdout }) {
  assert.deepEqual({ status, stdout }, { status: 0, stdout: "" });
}

test("input that is no event lets the author go on", (t) => {
  const { sandbox } = hookRig(t);
  const gone = join(sandbox.home, "gone");
  for (const input of [
    "",
    "{",
    "null",
    "[]",
    '{"hook_event_name":1}',
    eventIn(gone, "Stop"),
    eventIn(gone, "New"),
  ]) {
    assertLetsGo(runHook(sandbox, input));
  }
});

test("a reminder that cannot be remembered is not given", (t) => {
  const { sandbox } = hookRig(t);
  sandbox.write(CHANGE);
  const CLONST_HOME = join(sandbox.project, "pay.js");
  for (const name of ["SessionStart", "Stop", "PreToolUse"]) {
    assertLetsGo(runHook(sandbox, eventIn(sandbox.project, name), { CLONST_HOME }));
  }
});

test("without git the author goes on, and the change is recalled later", (t) => {
  const { sandbox, stop } = hookRig(t);
  sandbox.write(CHANGE);
  assert.equal(stop({}, { PATH: sandbox.home }), null);
  assert.match(stop(), /pay\.js/);
});

test("a purged or damaged memory begins anew, from what is there", (t) => {
  const { sandbox, stop } = hookRig(t);
  const folder = join(sandbox.clonstHome, "logs", "hooks");
  const losses = [
    () => writeFileSync(join(folder, readdirSync(folder)[0]), '{"star'),
    () => rmSync(sandbox.clonstHome, { recursive: true }),
  ];
  for (const [at, lose] of losses.entries()) {
    sandbox.write({ "pay.js": `${at};\n` });
    lose();
    assert.equal(stop(), null);
    sandbox.write({ "tax.js": `${at};\n` });
    assert.match(stop(), /changes: "tax\.js" \(not reviewed\), in/);
  }
});

test("a damaged journal, damaged settings or a removed worktree silence no reminder", (t) => {
  const { sandbox, stop } = hookRig(t);
  const linked = join(sandbox.home, "linked");
  sandbox.git("worktree", "add", "-q", linked);
  assert.equal(stop({ cwd: linked }), null);
  sandbox.git("worktree", "remove", linked);
  writeFiles(sandbox.clonstHome, {
    "config.json": "{",
    [`logs/${crypto.randomUUID()}.jsonl`]: "damaged\n",
  });
  sandbox.write(CHANGE);
  assert.match(stop(), /pay\.js/);
});

test("the hooks write nothing in the repository", (t) => {
  const { sandbox, stop } = hookRig(t);
  sandbox.commit(CHANGE);
  sandbox.write({ ...CHANGE, "tax.js": "2;\n" });
  const contents = () =>
    readdirSync(sandbox.project, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => [
        parentPath,
        name,
        readFileSync(join(parentPath, name), "base64"),
      ]);
  const before = contents();
  assert.match(stop(), /tax\.js/);
  assert.deepEqual(contents(), before);
});
