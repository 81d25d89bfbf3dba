import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { approval } from "../support/answers.ts";
import { builtProgram, createSandbox } from "../support/sandbox.ts";
import { CHANGE, FILES, hookRig, runHook } from "./rig.ts";

function approve(sandbox, ...args) {
  const local = [
    process.execPath,
    "-e",
    `console.log(${JSON.stringify(JSON.stringify(approval()))})`,
  ];
  sandbox.configure({ reviewers: ["local"], command_reviewers: { local } });
  const options = { cwd: sandbox.project, env: sandbox.env };
  assert.equal(spawnSync(process.execPath, [builtProgram, "review", ...args], options).status, 0);
}

/** No journal can be read without the schemas, and Node tells what it loads. */
function tracedStop(sandbox) {
  const event = { hook_event_name: "Stop", session_id: "one", cwd: sandbox.project };
  const { stdout, stderr } = runHook(sandbox, JSON.stringify(event), { NODE_DEBUG: "module" });
  return { reminds: stdout !== "", readsJournals: stderr.includes("hook-schemas") };
}

test("a stop after a review, a commit or an amendment reads no journal, unless the digest is gone", (t) => {
  const { sandbox } = hookRig(t);
  sandbox.write(CHANGE);
  approve(sandbox);
  sandbox.commit();
  assert.deepEqual(tracedStop(sandbox), { reminds: false, readsJournals: false });
  sandbox.write({ "pay.js": "3;\n" });
  sandbox.git("commit", "-qa", "--amend", "--no-edit");
  assert.deepEqual(tracedStop(sandbox), { reminds: true, readsJournals: false });
  sandbox.write({ "tax.js": "2;\n" });
  approve(sandbox);
  const folder = join(sandbox.clonstHome, "logs", "hooks");
  for (const name of readdirSync(folder)) {
    if (name.startsWith("project")) rmSync(join(folder, name));
  }
  assert.deepEqual(tracedStop(sandbox), { reminds: false, readsJournals: true });
});

test("the digest gives the answers of `clonst check`", (t) => {
  const { sandbox, stop } = hookRig(t);
  const base = sandbox.git("rev-parse", "HEAD");
  sandbox.commit({ "late.js": "1;\n" });
  sandbox.git("mv", "tax.js", "moved.js");
  sandbox.write({ "late.js": "2;\n", "edited.js": "1;\n", "chained.js": "1;\n", ...CHANGE });
  approve(sandbox);
  sandbox.commit();
  sandbox.write({ "chained.js": "2;\n" });
  approve(sandbox);
  sandbox.write({ "edited.js": "2;\n", "new.js": "1;\n", "pay.js": "export const fee = 2;\r\n" });
  const named = [...stop().matchAll(/"([\w.]+)" \(([^)]+)\)/g)].map(([, file, reason]) => [
    file,
    reason,
  ]);
  assert.deepEqual(
    named.map(([file]) => file),
    ["edited.js", "late.js", "new.js"],
  );
  const options = { cwd: sandbox.project, env: sandbox.env, encoding: "utf8" } as const;
  const { stdout } = spawnSync(process.execPath, [builtProgram, "check", "--base", base], options);
  for (const [file, reason] of named) assert.match(stdout, new RegExp(`${file}.*${reason}`));
});

test("a secret file under a new name asks for no review, since none would be given it", (t) => {
  const { sandbox, stop } = hookRig(t);
  sandbox.commit({ ".env": "KEY=1\n" });
  assert.equal(stop(), null);
  sandbox.git("mv", ".env", "settings.ini");
  assert.equal(stop(), null);
});

test("without the plugin, a review leaves no digest", (t) => {
  const sandbox = createSandbox(t);
  sandbox.commit(FILES);
  sandbox.write(CHANGE);
  approve(sandbox);
  assert.equal(existsSync(join(sandbox.clonstHome, "logs", "hooks")), false);
});
