// `npm run smoke`: every tool of the built server, through the official MCP client.
// The model is scripted.

import assert from "node:assert/strict";
import { approval, objection } from "../test/support/answers.ts";
import { builtProgram, withSandbox } from "../test/support/sandbox.ts";
import { reportOf, scriptCodex, startServer } from "../test/support/server.ts";

function check(step: string, actual: unknown, expected: unknown): void {
  assert.deepEqual(actual, expected, `${step}: got ${JSON.stringify(actual)}`);
  console.log(`ok  ${step}`);
}

await withSandbox(async (sandbox) => {
  await scriptCodex(sandbox, [objection(["No rollback"]), approval({ F1: "resolved" })]);
  const command = [process.env.CLONST_USER_NODE ?? process.execPath, builtProgram];
  const { client, call, review, status } = await startServer(sandbox, { command });
  check("initialize", client.getServerVersion().name, "clonst");
  check("tools/list", (await client.listTools()).tools.length, 6);
  check("clonst_ping", (await call("clonst_ping")).codex_available, true);
  check("a misspelt argument", (await review({ threadId: "x" })).kind, "invalid_input");

  const { thread_id, report_id, required_changes } = await review({ content: "Drop the column." });
  check("clonst_review, round 1", required_changes, ["F1 [major]: No rollback"]);
  const second = await review({
    thread_id,
    content: "Back up, then drop.",
    responses: [{ id: "F1", action: "fixed" }],
  });
  check("clonst_review, round 2", second.consensus, true);
  check("clonst_status", (await status()).reviews[0].state, "done");
  const sealed = await call("clonst_report_summary", {
    report_id,
    summary: "Agreed in two rounds.",
  });
  check("clonst_report_summary", reportOf(sealed).includes("Agreed in two rounds."), true);

  const remark = { remark: "Too picky.", topic: "picky", description: "Trifles" };
  check("clonst_feedback", (await call("clonst_feedback", remark)).count, 1);
  check("clonst_topics", (await call("clonst_topics", { action: "list" })).total, 1);
});
