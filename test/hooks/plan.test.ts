import assert from "node:assert/strict";
import test from "node:test";
import { approval, objection } from "../support/answers.ts";
import { createSandbox } from "../support/sandbox.ts";
import { conversation, reviewedRig } from "./rig.ts";

const PLAN = "# Refunds\n\n1. Add a refund table.\n2. Refund the fee too.\n";

test("a plan that no review has seen is sent back once, also outside git", (t) => {
  const { present } = conversation(createSandbox(t));
  assert.equal(present(PLAN, { CLONST_CHILD: "1" }), null);
  assert.equal(present(" \n"), null);
  assert.match(present(PLAN), /No Clonst review has seen this plan/);
  assert.equal(present(PLAN), null);
  assert.match(present(`${PLAN}3. Drop the old table.\n`), /No Clonst review/);
});

test("a reviewed plan passes in any layout, but not with a step that the reviewer never saw", async (t) => {
  const { review, present } = await reviewedRig(t, [approval()]);
  await review({ content: `The plan:\r\n${PLAN.replaceAll("\n", "  \r\n")}` });
  assert.equal(present(PLAN), null);
  assert.match(present(`${PLAN}3. Drop the old table.\n`), /No Clonst review/);
});

test("a plan passes that was reviewed as a file, or with its credential redacted", async (t) => {
  const { sandbox, review, present } = await reviewedRig(t, [approval(), approval()]);
  const withSecret = `Use the token ghp_${"a1B2c3D4e5F6".repeat(3)} for refunds.`;
  sandbox.write({ "plan.md": PLAN });
  await review({ target: { scope: "files", paths: ["plan.md"] } });
  assert.match((await review({ content: withSecret })).warnings.join(), /content/);
  assert.deepEqual([present(PLAN), present(`${withSecret}\n`)], [null, null]);
});

test("an author that had its plan reviewed when told is not sent back for rewording it", async (t) => {
  const { review, present } = await reviewedRig(t, [objection(["Refund the tax"])]);
  assert.match(present(PLAN), /No Clonst review/);
  await review({ content: PLAN });
  assert.equal(present(`${PLAN}3. Refund the tax.\n`), null);
  assert.match(present("# Another plan\n"), /No Clonst review/);
});
