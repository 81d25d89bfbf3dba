import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { findReview } from "../../src/history/find.ts";
import { homeAt } from "../../src/store/home.ts";
import { approval, objection } from "../support/answers.ts";
import { cliRig, FIXED } from "./rig.ts";

test("--continue keeps to its branch, from any folder and after a commit", async (t) => {
  const { sandbox, json } = await cliRig(t, [
    objection(["Doubled"]),
    approval(),
    approval({ F1: "resolved" }),
  ]);
  sandbox.git("switch", "-qc", "refunds");
  const first = await json(["review", "--continue"]);
  sandbox.commit();

  sandbox.git("switch", "-qc", "other", "main");
  sandbox.write({ "tax.js": "const TAX = 20;\n" });
  const other = await json(["review", "--continue"]);
  assert.notEqual(other.thread_id, first.thread_id);
  sandbox.commit();

  sandbox.git("switch", "-q", "refunds");
  sandbox.write({ "src/pay.js": FIXED });
  const second = await json(["review", "--continue", "--base", "main"], {
    cwd: join(sandbox.project, "src"),
  });
  assert.deepEqual([second.code, second.thread_id, second.round], [0, first.thread_id, 2]);
});

test("--read-project opens the review's own project, wherever the command is run", async (t) => {
  const { sandbox, clonst, json } = await cliRig(t, () => approval());
  const { thread_id } = await json(["review"]);
  const projectPath = () => findReview(homeAt(sandbox.clonstHome), thread_id).settings.project_path;
  await clonst(["review", "--thread", thread_id, "--read-project"], { cwd: sandbox.home });
  assert.equal(projectPath(), sandbox.project);
  assert.match(
    (await clonst(["review", "--continue"])).stderr,
    /on the uncommitted changes[^]*No reviewer was asked/,
  );
  assert.equal(projectPath(), sandbox.project);
  await clonst(["review", "--continue", "--no-read-project"]);
  assert.equal(projectPath(), null);
});

test("a plan's approval never stands for the code, and --plan carries it over", async (t) => {
  const script = [objection(["No cap"]), approval({ F1: "resolved" }), objection(["Doubled"])];
  const { model, json } = await cliRig(t, script);
  const plan = await json(["review", "-"], { input: "Refund anything." });
  const revised = await json(["review", "-", "--continue"], { input: "Cap each refund." });
  assert.deepEqual([revised.code, revised.thread_id], [0, plan.thread_id]);

  const code = await json(["review", "--continue", "--plan", plan.thread_id.slice(0, 8)]);
  assert.equal(code.code, 1);
  assert.notEqual(code.thread_id, plan.thread_id);
  assert.match(model.requests[2].prompt, /Cap each refund/);
});

test("named files continue their own review alone, also outside git", async (t) => {
  const { sandbox, json } = await cliRig(t, () => approval());
  const cwd = sandbox.home;
  sandbox.write({ "a.md": "Plan A\n", "b.md": "Plan B\n" });
  const a = await json(["review", "--continue", "project/a.md"], { cwd });
  const b = await json(["review", "--continue", "project/b.md"], { cwd });
  assert.notEqual(b.thread_id, a.thread_id);
  assert.equal(
    (await json(["review", "--continue", "project/a.md"], { cwd })).thread_id,
    a.thread_id,
  );
});

test("a hook's --continue does not take over an open review of other work", async (t) => {
  const { sandbox, json } = await cliRig(t, [objection(["Doubled"]), approval()]);
  const open = await json(["review"]);
  sandbox.write({ "tax.js": "const TAX = 20;\n" });
  sandbox.git("add", "tax.js");
  sandbox.git("commit", "-qm", "Add tax");
  const pushed = await json(["review", "--continue", "--commit", "HEAD"]);
  assert.equal(pushed.code, 0);
  assert.notEqual(pushed.thread_id, open.thread_id);
});
