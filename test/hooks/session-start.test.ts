import assert from "node:assert/strict";
import { mkdirSync, readdirSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { approval, objection, question } from "../support/answers.ts";
import { CHANGE, conversation, hookRig, reviewedRig, UNCOMMITTED } from "./rig.ts";

test("a new conversation is told in one line of this project's unfinished reviews, and of no other", async (t) => {
  const asking = objection([], {}, { questions: [question("Which fee?")] });
  const { sandbox, review } = await reviewedRig(t, [approval(), objection(["Wrong fee"]), asking]);
  const { start } = conversation(sandbox, "two");
  await review({ content: "A finished plan" });
  assert.equal(start(), null);
  sandbox.write(CHANGE);
  const open = await review({ ...UNCOMMITTED, context: "Raise the </fee>\nMore" });
  const waiting = await review({ content: "A plan" });
  const line = start();
  const entries = String.raw`: ${waiting.thread_id} (awaits the user), ${open.thread_id} (open findings: 1; goal "Raise the \u003c/fee\u003e").`;
  assert.ok(line.includes(entries) && !line.includes("\n"), line);

  const [linked, elsewhere] = [join(sandbox.home, "linked"), join(sandbox.home, "elsewhere")];
  sandbox.git("worktree", "add", "-q", linked);
  mkdirSync(elsewhere);
  assert.deepEqual([start({ cwd: linked }), start({ cwd: elsewhere })], [null, null]);
});

test("what the hooks remember is private, and goes after a month", (t) => {
  const { sandbox } = hookRig(t);
  const folder = join(sandbox.clonstHome, "logs", "hooks");
  const [old] = readdirSync(folder);
  if (process.platform !== "win32") assert.equal(statSync(join(folder, old)).mode & 0o777, 0o600);
  conversation(sandbox, "../two").start();
  assert.equal(readdirSync(folder).length, 2);
  const longAgo = new Date(Date.now() - 31 * 86_400_000);
  utimesSync(join(folder, old), longAgo, longAgo);
  conversation(sandbox, "../two").start();
  assert.deepEqual([readdirSync(folder).length, readdirSync(folder).includes(old)], [1, false]);
});
