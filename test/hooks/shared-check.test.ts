import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import test from "node:test";
import { localReviewer } from "../approvals/local.ts";
import { builtProgram } from "../support/sandbox.ts";
import { CHANGE, hookRig } from "./rig.ts";

function approve(sandbox) {
  assert.equal(localReviewer(sandbox).review().consensus, true);
}

test("the Stop hook gives the answers of `clonst check`", (t) => {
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

test("a new empty file draws no reminder, and emptying a file does", (t) => {
  const { sandbox, stop } = hookRig(t);
  sandbox.write({ "pkg/__init__.py": "" });
  assert.equal(stop(), null);
  sandbox.write({ "pay.js": "" });
  assert.match(stop(), /changes: "pay\.js" \(not reviewed\), in/);
});
