import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { approval, objection } from "../support/answers.ts";
import { reviewRig } from "../support/server.ts";
import { terseAnswers, threeRounds } from "../support/workload.ts";

const WITH_SHELL = { config: { project_reads: "shell" } };
const uncommitted = { scope: "uncommitted" };

function contentsOf(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((name) =>
    statSync(join(folder, name)).isFile(),
  );
  return Object.fromEntries(
    files.map((name) => [name, readFileSync(join(folder, name), "latin1")]),
  );
}

test("three rounds on 606 lines cost the author 1,000 bytes written and 4,500 read, and the model 160,000", async (t) => {
  const { review, sandbox, model } = await reviewRig(t, terseAnswers());
  const { results, written, read } = await threeRounds(sandbox, review);
  const sent = model.requests.reduce((sum, { bytes }) => sum + bytes, 0);
  t.diagnostic(JSON.stringify({ written, read, sent }));
  assert.deepEqual(
    [results[2].consensus, results[0].subject.files, results[0].findings[0].anchored],
    [true, 6, true],
  );
  assert.match(model.requests[1].prompt, /^\+.*Math\.round/m);
  assert.doesNotMatch(model.requests[1].prompt, /fees3/);
  assert.ok(
    written <= 1000 && read <= 4500 && sent <= 160_000,
    JSON.stringify({ written, read, sent }),
  );
});

test("the repository is the same byte for byte after a review that reads it, and no secret is stored or sent", async (t) => {
  const token = `ghp_${"a1B2c3".repeat(6)}`;
  const { review, sandbox, model } = await reviewRig(
    t,
    [{ command: "cat app.js .env; touch new" }, objection(["Race"]), approval({ F1: "withdrawn" })],
    WITH_SHELL,
  );
  sandbox.commit({
    "app.js": `const token = "${token}";\nrun();\n`,
    "CLONST.md": "Money is in cents.\n",
  });
  sandbox.write({ "app.js": "run();\nstop();\n", ".env": "PASSWORD=hunter2-for-real\n" });
  const before = contentsOf(sandbox.project);
  const first = await review({
    target: uncommitted,
    project_path: sandbox.project,
    context: `It used ${token}.`,
  });
  await review({
    thread_id: first.thread_id,
    responses: [{ id: "F1", action: "rejected", reason: `See ${token}` }],
  });

  assert.deepEqual(contentsOf(sandbox.project), before);
  assert.deepEqual(
    first.subject.omitted.map(({ file }) => file),
    [".env"],
  );
  assert.match(
    model.requests[0].prompt,
    /BEGIN RULES[^]*Money is in cents[^]*REDACTED[^]*BEGIN OMITTED[^]*\.env/,
  );
  assert.match(model.requests[1].toolOutput, /stop\(\)/);
  assert.match(first.warnings.join("\n"), /context[^]*app\.js/);
  const everything = JSON.stringify([
    first,
    contentsOf(sandbox.clonstHome),
    model.requests.map(({ body }) => body),
  ]);
  assert.ok(!everything.includes(token) && !everything.includes("hunter2"));
});

test("closing the project again takes the reviewer's shell away in the same session", async (t) => {
  const { review, sandbox, model } = await reviewRig(
    t,
    [objection(["Race"]), { command: "cat secret-plan.txt" }, approval({ F1: "resolved" })],
    WITH_SHELL,
  );
  sandbox.write({ "secret-plan.txt": "PROJECT_TEXT" });
  const { thread_id } = await review({ content: "v1", project_path: sandbox.project });
  assert.equal((await review({ thread_id, content: "v2", project_path: "" })).consensus, true);
  assert.match(model.requests[1].prompt, /can read no file/);
  assert.doesNotMatch(model.requests[2].history, /PROJECT_TEXT/);
});

test("an edit made while the reviewer works is named as unreviewed, and the next call reviews it", async (t) => {
  const steps = [];
  const { review, sandbox, model } = await reviewRig(t, steps);
  sandbox.commit({ "a.js": "one\n" });
  sandbox.write({ "a.js": "two\n" });
  steps.push(() => (sandbox.write({ "a.js": "three\n" }), approval()), approval());
  const first = await review({ target: uncommitted });
  assert.deepEqual([first.consensus, first.changed_since], [true, ["a.js"]]);
  assert.match(first.next_action, /unreviewed/);
  sandbox.commit();
  const second = await review({ thread_id: first.thread_id });
  assert.deepEqual(
    [second.round, second.changed_since, second.subject.base],
    [2, undefined, first.subject.base],
  );
  assert.match(model.requests[1].prompt, /three/);
});

test("a fix that was not staged is named as such, and a decision is kept though its round is refused", async (t) => {
  const { review, status, sandbox, model } = await reviewRig(t, [objection(["Race", "Leak"])]);
  sandbox.commit({ "a.js": "one\n" });
  sandbox.write({ "a.js": "two\n" });
  sandbox.git("add", "a.js");
  const { thread_id } = await review({ target: { scope: "staged" } });
  sandbox.write({ "a.js": "fixed\n" });
  const refused = await review({
    thread_id,
    responses: [{ id: "F1", action: "fixed" }],
    decisions: [{ id: "F2", ruling: "waive" }],
  });
  assert.deepEqual(
    [refused.kind, /not staged/.test(refused.hint), model.requests.length],
    ["nothing_to_review", true, 1],
  );
  assert.equal((await status({ thread_id })).findings[1].status, "waived");
});

test("a long list of omitted files is counted, and whole in the report", async (t) => {
  const { review, sandbox, model } = await reviewRig(t, [approval()]);
  sandbox.commit({ "a.js": "one\n" });
  sandbox.write({
    "a.js": "two\n",
    ...Object.fromEntries(Array.from({ length: 130 }, (_, n) => [`keys/k${1000 + n}.pem`, "x"])),
  });
  const result = await review({ target: uncommitted });
  assert.deepEqual(
    [result.subject.omitted.length, /130 files/.test(result.warnings.join())],
    [100, true],
  );
  assert.match(model.requests[0].prompt, /and 30 more/);
  assert.match(readFileSync(result.report_path, "utf8"), /k1129\.pem/);
});
