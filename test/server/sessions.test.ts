import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { promisify } from "node:util";
import { approval, objection } from "../support/answers.ts";
import { reportOf, reviewRig } from "../support/server.ts";
import { sourceFile } from "../support/workload.ts";

const v1 = sourceFile(1);
const v2 = v1.replace("x * 7 +", "Math.round(x * 7) +");

test("where the session is lost, a new one gets the recap and the whole subject within the round", async (t) => {
  const { review, sandbox, model } = await reviewRig(t, [
    objection(["Race", "Leak"]),
    approval({ F1: "resolved" }),
  ]);
  const { thread_id } = await review({ content: v1, context: "Whole cents." });
  rmSync(join(sandbox.env.CODEX_HOME, "sessions"), { recursive: true });
  const result = await review({
    thread_id,
    content: v2,
    decisions: [{ id: "F2", ruling: "waive", answer: "Later." }],
  });
  assert.deepEqual(
    [result.round, result.consensus, result.total_usage.output_tokens],
    [2, true, 200],
  );
  assert.match(
    model.requests[1].prompt,
    /How to review[^]*Whole cents[^]*Leak[^]*Later\.[^]*F1 \[major\]: Race/,
  );
  assert.ok(model.requests[1].prompt.includes(v2));
});

test("an approval of a difference whose base was compacted away does not count", async (t) => {
  const steps = [
    { json: objection(["Race"]), usage: { input: 255_000 } },
    { text: "A summary of the conversation." },
    approval({ F1: "resolved" }),
    objection([], { F1: "upheld" }),
  ];
  const { review, model } = await reviewRig(t, steps);
  const { thread_id } = await review({ content: v1 });
  const result = await review({ thread_id, content: v2 });
  assert.deepEqual(
    [result.round, result.consensus, result.findings[0].status, model.requests.length],
    [2, false, "open", 4],
  );
  assert.ok(!model.requests[2].prompt.includes(v2) && model.requests[3].prompt.includes(v2));
  assert.doesNotMatch(model.requests[3].history, /A summary of the conversation/);
});

test("where the provider refuses Clonst's system prompt, the round goes on with Codex's own", async (t) => {
  const { review, model } = await reviewRig(t, [{ error: "bad_instructions" }, approval()]);
  assert.equal((await review({ content: "v1" })).consensus, true);
  assert.ok(model.requests[1].bytes > model.requests[0].bytes);
});

test(
  "a Codex session without a journal is adopted, and its report says that history is missing",
  { skip: process.platform === "win32" },
  async (t) => {
    const { review, sandbox, model } = await reviewRig(t, [
      { text: "EARLIER_ANSWER" },
      { json: approval(), usage: { input: 1234 } },
    ]);
    const codex = promisify(execFile)("codex", ["exec", "--json", "--skip-git-repo-check", "-"], {
      cwd: sandbox.project,
      env: sandbox.env,
    });
    codex.child.stdin.end("An earlier review.");
    const { thread_id } = JSON.parse((await codex).stdout.split("\n")[0]);
    const result = await review({ thread_id, content: "v3", round: 3 });
    assert.deepEqual(
      [result.thread_id, result.round, result.consensus, result.usage.input_tokens],
      [thread_id, 3, true, 1234],
    );
    assert.match(model.requests[1].history, /EARLIER_ANSWER[^]*How to review/);
    assert.match(reportOf(result), /PARTIAL HISTORY/);
  },
);
