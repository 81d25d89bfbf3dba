// format-1-approval/ holds two reviews as the first release wrote them: of a plan with a context, and
// of code that names that plan. Today a plan's context is an input of the round, and then it was not.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import test from "node:test";
import { createSandbox } from "../support/sandbox.ts";
import { startServer } from "../support/server.ts";

const thread_id = "b20b92c1-61b1-4a56-86a9-9003ca965c75";

test("an approval that the first release stored still counts, and is not paid for again", async (t) => {
  const sandbox = createSandbox(t);
  cpSync(new URL("format-1-approval", import.meta.url), sandbox.clonstHome, { recursive: true });
  const failing = [process.execPath, "-e", "process.exit(1)"];
  sandbox.configure({ reviewers: ["local"], command_reviewers: { local: failing } });
  const { review } = await startServer(sandbox);

  const repeated = await review({ thread_id });
  assert.deepEqual([repeated.consensus, repeated.round], [true, 1]);
  assert.equal((await review({ thread_id, content: "refund(row);" })).kind, "exec_failed");
});
