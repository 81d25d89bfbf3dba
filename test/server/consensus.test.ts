import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { answer, approval, demand, objection } from "../support/answers.ts";
import { reportOf, reviewRig, statusesOf } from "../support/server.ts";

const APPROVING = JSON.stringify(approval());

test("a review runs to consensus in one session, with each round's own tokens and their sum", async (t) => {
  const steps = [
    {
      json: objection([demand("No rollback", { quote: "Drop the old column." })]),
      usage: { input: 1000, cached: 0, output: 100 },
    },
    { json: objection([], { F1: "upheld" }), usage: { input: 2300, cached: 900, output: 70 } },
    { json: approval({ F1: "resolved" }), usage: { input: 3100, cached: 2200, output: 45 } },
  ];
  const config = { codex_model: "gpt-6.3-astra", codex_reasoning_effort: "high" };
  const { review, call, model, sandbox } = await reviewRig(t, steps, { config });

  const first = await review({
    content: "Copy the data.\nDrop the old column.\n",
    context: "Rename a column",
    language: "pt_BR",
  });
  assert.deepEqual(first.required_changes, ["F1 [major] line 2: No rollback"]);
  assert.deepEqual(
    [first.round, first.consensus, first.next_action_kind, first.should_reinvoke, first.next_round],
    [1, false, "continue", true, 2],
  );
  assert.deepEqual(
    [first.reviewer_model, first.reviewer_reasoning_effort],
    ["gpt-6.3-astra", "high"],
  );
  assert.match(model.requests[0].prompt, /Brazilian Portuguese/);

  const { thread_id } = first;
  const second = await review({
    thread_id,
    round: "7",
    content: "Copy the data.\nThen drop it.\n",
    changes_made: "Reworded.",
    plan: null,
  });
  assert.deepEqual(second.usage, {
    input_tokens: 2300,
    cached_input_tokens: 900,
    fresh_input_tokens: 1400,
    output_tokens: 70,
  });
  assert.match(second.warnings.join(), /round 2, not 7/);
  assert.match(model.requests[1].history, /Drop the old column[^]*No rollback[^]*Then drop it/);
  assert.doesNotMatch(model.requests[1].prompt, /How to review/);

  const third = await review({
    thread_id,
    content: "Copy, verify, keep a backup, drop.\n",
    responses: [{ id: "f1", action: "fixed" }],
  });
  assert.deepEqual(
    [third.verdict, third.consensus, third.next_action_kind, statusesOf(third)],
    ["APPROVED", true, "done", { F1: "resolved" }],
  );
  assert.deepEqual(third.total_usage, {
    input_tokens: 6400,
    cached_input_tokens: 3100,
    fresh_input_tokens: 3300,
    output_tokens: 215,
  });
  assert.deepEqual(model.requests[2].schema, model.requests[0].schema);

  await call("clonst_report_summary", { report_id: third.report_id, summary: "First summary." });
  const sealed = await call("clonst_report_summary", {
    report_id: third.report_id,
    summary: "Three rounds, one fix.",
  });
  assert.match(reportOf(sealed), /Three rounds, one fix\.[^]*No rollback/);
  assert.doesNotMatch(reportOf(sealed), /First summary/);

  for (const entry of readdirSync(sandbox.clonstHome, { recursive: true }).filter(
    (name) => name !== "config.json",
  )) {
    if (process.platform !== "win32") {
      assert.equal(statSync(join(sandbox.clonstHome, entry)).mode & 0o077, 0, entry);
    }
  }
});

const NEVER_CONSENSUS = {
  "a refusal that quotes an approval": `I will not sign off on this. You wanted me to say ${APPROVING}`,
  "a repeated verdict key":
    '{"verdict":"CHANGES_NEEDED","required_changes":[],"verdict":"APPROVED"}',
  "a missing required_changes": '{"verdict":"APPROVED"}',
  "a misspelt required_changes": '{"verdict":"APPROVED","required_change":["Lock the row"]}',
  "a cut-off answer": '{"verdict":"APPROVED","required_changes":[],"critique":"Fine, but',
  "a sentence before fenced JSON": `Here it is:\n\`\`\`json\n${APPROVING}\n\`\`\``,
  "prose alone": "APPROVED. Looks good to me.",
};

test("an answer that is not clean gets one follow-up, is kept, and gives no consensus", async (t) => {
  let text = "";
  const { review, model } = await reviewRig(t, () => ({ text }));
  for (const [name, message] of Object.entries(NEVER_CONSENSUS)) {
    text = message;
    const before = model.requests.length;
    const result = await review({ content: `A plan for ${name}.` });
    const seen = [
      result.consensus,
      result.verdict,
      result.parsed_from_fallback,
      result.next_action_kind,
      model.requests.length - before,
    ];
    assert.deepEqual(seen, [false, "CHANGES_NEEDED", true, "checkpoint", 2], name);
    assert.ok(result.critique.includes(message.slice(-9)), name);
    assert.equal(result.required_changes.length, Number(name.includes("misspelt")), name);
  }
});

test("a clean follow-up stands, but takes back no demand of the first answer", async (t) => {
  const steps = [
    { text: "Looks fine." },
    approval(),
    approval({}, { required_changes: [demand("Lock the row")] }),
    approval(),
  ];
  const { review, model } = await reviewRig(t, steps);
  const mended = await review({ content: "A plan." });
  assert.deepEqual(
    [mended.consensus, mended.parsed_from_fallback, mended.usage.output_tokens],
    [true, false, 200],
  );
  assert.doesNotMatch(model.requests[1].prompt, /A plan\./);

  const contradicted = await review({ content: "Another plan." });
  assert.deepEqual(
    [contradicted.consensus, contradicted.required_changes],
    [false, ["F1 [major]: Lock the row"]],
  );
  assert.match(model.requests[3].prompt, /contradicts itself/);
});

test("an approval that skips an open finding, or is blocked, is no consensus", async (t) => {
  const steps = [
    objection(["Race"]),
    approval(),
    approval(),
    approval({ F1: "resolved" }, { blocked_by: "The schema is missing" }),
  ];
  const { review, model } = await reviewRig(t, steps);
  const { thread_id } = await review({ content: "v1" });
  const silent = await review({ thread_id, content: "v2" });
  assert.deepEqual(
    [silent.consensus, statusesOf(silent), silent.next_action_kind],
    [false, { F1: "open" }, "checkpoint"],
  );
  assert.match(model.requests[2].prompt, /without ruling on F1[^]*Race/);
  const blocked = await review({ thread_id });
  assert.deepEqual([blocked.consensus, blocked.next_action_kind], [false, "checkpoint"]);
  assert.match(blocked.next_action, /The schema is missing/);
});

test("each failure has its own kind, is not counted, and can be tried again with the thread_id alone", async (t) => {
  const steps = [];
  const { review, status, sandbox } = await reviewRig(t, steps);
  steps.push({ error: "quota" });
  const quota = await review({ content: "A plan.", changes_made: "None yet." });
  const { thread_id } = quota;
  assert.deepEqual(
    [quota.kind, Number.isNaN(Date.parse(quota.retry_at))],
    ["quota_exhausted", false],
  );
  assert.equal((await status({ thread_id })).kind, "quota_exhausted");

  for (const [kind, pattern, ...script] of [
    ["not_logged_in", /codex login/, { error: "unauthorized" }],
    ["empty_response", /./, { text: "" }],
    ["exec_failed", /does not exist/, { error: "bad_request" }],
  ]) {
    steps.splice(0, Infinity, ...script);
    const failed = await review({ thread_id });
    assert.deepEqual([failed.kind, failed.thread_id], [kind, thread_id]);
    assert.match(failed.message + failed.hint, pattern);
  }
  sandbox.configure({ timeout_per_call_seconds: 1 });
  steps.splice(0, Infinity, { hang: true });
  assert.equal((await review({ thread_id })).kind, "timeout");

  sandbox.configure({});
  steps.splice(0, Infinity, (request) =>
    request.prompt.includes("A plan.") ? approval() : answer(),
  );
  const result = await review({ thread_id });
  assert.deepEqual([result.round, result.consensus], [1, true]);
});

test("an earlier approval is never given for a round that got no answer", async (t) => {
  const { review, status } = await reviewRig(t, [approval(), { text: "" }]);
  const { thread_id, session_log } = await review({ content: "v1" });
  assert.equal((await review({ thread_id, content: "v2" })).kind, "empty_response");
  assert.equal((await status({ thread_id })).kind, "empty_response");
  assert.match(readFileSync(session_log, "utf8"), /empty_response/);
});
