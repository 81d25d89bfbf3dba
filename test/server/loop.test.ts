import assert from "node:assert/strict";
import test from "node:test";
import { answer, approval, demand, objection, question } from "../support/answers.ts";
import { reportOf, reviewRig, startServer, statusesOf } from "../support/server.ts";

const reject = (id) => [
  {
    id,
    action: "rejected",
    reason: "A lock would stall checkout.",
    alternative: "Use a unique key.",
  },
];
const stepOf = (result) => [
  result.next_action_kind,
  result.should_reinvoke,
  result.requires_user_input,
];

test("max_rounds ends in arbitration, and only a higher limit buys another round", async (t) => {
  const { review, model } = await reviewRig(t, [objection(["Race"]), approval({ F1: "resolved" })]);
  const first = await review({ content: "v1", max_rounds: 1 });
  const { thread_id } = first;
  assert.deepEqual(stepOf(first), ["arbitrate", false, true]);
  assert.match(model.requests[0].prompt, /last round/);
  assert.equal((await review({ thread_id })).next_action_kind, "arbitrate");
  assert.equal(
    (await review({ thread_id, content: "v2, revised", changes_made: "Locked it." })).kind,
    "round_limit",
  );
  assert.equal(model.requests.length, 1);
  assert.equal((await review({ thread_id, max_rounds: 2 })).consensus, true);
  assert.match(model.requests[1].prompt, /v2, revised[^]*Locked it/);
});

test("a finding rejected and upheld twice goes to the user, with both positions", async (t) => {
  const insist = objection(
    [],
    {},
    { rulings: [{ id: "F1", ruling: "upheld", reason: "Two workers can still charge twice." }] },
  );
  const { review, model } = await reviewRig(t, [
    objection(["Race"]),
    insist,
    insist,
    insist,
    insist,
  ]);
  const { thread_id } = await review({ content: "v1" });
  assert.equal((await review({ thread_id, responses: reject("F1") })).next_action_kind, "continue");
  assert.match(model.requests[1].prompt, /A lock would stall checkout[^]*Use a unique key/);
  const deadlock = await review({ thread_id, responses: reject("F1") });
  assert.deepEqual(stepOf(deadlock), ["arbitrate", false, true]);
  assert.match(deadlock.next_action, /Race[^]*charge twice[^]*stall checkout[^]*unique key/);
  assert.equal(
    (await review({ thread_id, content: "v2", context: "Skip it" })).kind,
    "decision_pending",
  );

  const reset = await review({
    thread_id,
    decisions: [{ id: "F1", ruling: "fix", answer: "Fix it." }],
    responses: reject("F1"),
  });
  assert.notEqual(reset.next_action_kind, "arbitrate");
  assert.equal(
    (await review({ thread_id, responses: reject("F1") })).next_action_kind,
    "arbitrate",
  );

  const waived = await review({
    thread_id,
    decisions: [{ id: "F1", ruling: "waive", answer: "We run one worker." }],
  });
  assert.deepEqual(
    [waived.next_action_kind, waived.consensus, waived.accepted_by_user, waived.round],
    ["done", false, true, 5],
  );
  assert.equal(model.requests.length, 5);
  assert.match(reportOf(waived), /We run one worker\./);
});

test("the two models cannot agree to drop a fix that the user ordered", async (t) => {
  const { review } = await reviewRig(t, [objection(["Race"]), approval({ F1: "withdrawn" })]);
  const { thread_id } = await review({ content: "v1" });
  const result = await review({
    thread_id,
    decisions: [{ id: "F1", ruling: "fix" }],
    responses: reject("F1"),
  });
  assert.deepEqual([result.consensus, result.next_action_kind], [false, "arbitrate"]);
});

test("a waived finding that is raised again keeps its id, stays waived and is listed as a risk", async (t) => {
  const steps = [
    objection(["Race", "Leak"]),
    objection([demand("Workers collide", { repeats: "F1" })], { F2: "resolved" }),
  ];
  const { review, model } = await reviewRig(t, steps);
  const { thread_id } = await review({ content: "v1" });
  const result = await review({
    thread_id,
    content: "v2",
    decisions: [{ id: "F1", ruling: "waive", answer: "One worker." }],
  });
  assert.deepEqual(
    [statusesOf(result), result.accepted_by_user, result.required_changes],
    [{ F1: "waived", F2: "resolved" }, true, []],
  );
  assert.match(result.risks_identified[0], /F1.*Workers collide/);
  assert.match(model.requests[1].prompt, /waives this: One worker\./);
});

test("a question pauses the review, across a restart, until the user has answered all", async (t) => {
  const asked = {
    question: "Refund in cash?",
    why_now: "Old orders have no card.",
    options: [{ label: "Yes", effect: "Slower" }],
  };
  const first = answer({
    questions: [asked],
    risks_identified: ["**user decision:** Keep old invoices?"],
  });
  const { review, model, sandbox, client } = await reviewRig(t, [
    first,
    approval({}, { questions: [asked] }),
  ]);
  const paused = await review({ content: "v1" });
  const { thread_id } = paused;
  const text = "Refund in cash?\nOld orders have no card.\n- Yes: Slower";
  assert.deepEqual(paused.questions, [
    { id: "Q1", text: "Keep old invoices?" },
    { id: "Q2", text },
  ]);
  assert.deepEqual(paused.risks_identified, [
    "USER DECISION: Keep old invoices?",
    `USER DECISION: ${text}`,
  ]);
  assert.deepEqual(stepOf(paused), ["ask_user", false, true]);

  await client.close();
  const again = await startServer(sandbox);
  const half = await again.review({
    thread_id,
    decisions: [{ id: "Q1", answer: "Keep them ten years." }],
  });
  assert.deepEqual(
    [half.kind, /Q2/.test(half.message), /Q1/.test(half.message)],
    ["decision_pending", true, false],
  );
  const done = await again.review({ thread_id, decisions: [{ id: "Q2", answer: "Never cash." }] });
  assert.deepEqual(
    [done.consensus, done.questions, done.requires_user_input],
    [true, undefined, false],
  );
  assert.match(model.requests[1].prompt, /ten years[^]*Never cash/);
});

test("a caller with only the oldest arguments reaches consensus, answering a question through context", async (t) => {
  const steps = [
    objection(["Race", "Leak"], {}, { questions: [question("Which currency?")] }),
    approval({ F1: "resolved", F2: "withdrawn" }),
  ];
  const { review } = await reviewRig(t, steps);
  const { thread_id } = await review({ content: "v1", round: 1 });
  const revision = {
    thread_id,
    round: 2,
    content: "v2",
    changes_made: "Locked.",
    changes_rejected: "No leak: it is pooled.",
  };
  assert.equal((await review(revision)).kind, "decision_pending");
  const done = await review({ ...revision, context: "The user says euros." });
  assert.deepEqual([done.consensus, statusesOf(done)], [true, { F1: "resolved", F2: "withdrawn" }]);
  assert.match(reportOf(done), /relayed/i);
});

test("consensus with an open question needs the user, and their answer costs no round", async (t) => {
  const { review, model } = await reviewRig(t, [
    approval({}, { questions: [question("Email or SMS?")] }),
  ]);
  const first = await review({ content: "v1" });
  assert.deepEqual(stepOf(first), ["done", false, true]);
  const answered = await review({
    thread_id: first.thread_id,
    decisions: [{ id: "Q1", answer: "Email." }],
  });
  assert.deepEqual(
    [stepOf(answered), answered.consensus, model.requests.length],
    [["done", false, false], true, 1],
  );
});

test("a checkpoint comes when a new blocker replaces each fixed one, and the next call goes on", async (t) => {
  const { review } = await reviewRig(
    t,
    (_, index) => objection([`Blocker ${index}`], index ? { [`F${index}`]: "resolved" } : {}),
    {
      config: { suggested_max_rounds: 6 },
    },
  );
  const steps = [];
  let thread_id;
  for (let round = 1; round <= 6; round++) {
    const result = await review({ thread_id, content: `v${round}` });
    thread_id = result.thread_id;
    steps.push(result.next_action_kind);
  }
  assert.deepEqual(steps, [
    "continue",
    "continue",
    "continue",
    "checkpoint",
    "continue",
    "checkpoint",
  ]);
});

test("a call that brings nothing new, or claims a fix that is not there, spends no quota", async (t) => {
  const { review, model } = await reviewRig(t, [objection(["Race"])]);
  const { thread_id } = await review({ content: "v1", context: "Goal" });
  const repeated = await review({ thread_id, content: "v1", context: "Goal" });
  assert.deepEqual(
    [repeated.round, repeated.should_reinvoke, repeated.required_changes.length],
    [1, false, 1],
  );
  assert.match(repeated.next_action, /Nothing new.*responses/);
  const claimed = await review({ thread_id, responses: [{ id: "F1", action: "fixed" }] });
  assert.deepEqual([claimed.kind, model.requests.length], ["nothing_to_review", 1]);
  assert.match(claimed.hint, /content/);
  assert.equal((await review({ thread_id })).round, 1);
});

test("a repeat keeps its id and reopens it; quotes are corrected or marked, and block either way", async (t) => {
  const race = demand("Race", { quote: "charge(card)", line: 40 });
  const steps = [
    objection([race, demand("Ghost", { quote: "no such line" })]),
    objection([], { F1: "resolved", F2: "upheld" }),
    objection([race], { F2: "withdrawn" }),
  ];
  const { review } = await reviewRig(t, steps);
  const first = await review({ content: "load()\ncharge(card)\n" });
  const { thread_id } = first;
  assert.deepEqual(
    first.findings.map(({ line, anchored }) => [line, anchored]),
    [
      [2, true],
      [null, false],
    ],
  );
  assert.match(first.required_changes[1], /quote not found/);
  assert.deepEqual(statusesOf(await review({ thread_id, content: "lock()\n" })), {
    F1: "resolved",
    F2: "open",
  });
  assert.deepEqual(statusesOf(await review({ thread_id, content: "charge(card)\n" })), {
    F1: "open",
    F2: "withdrawn",
  });
});

test("code is reviewed against its plan's last text, decisions and waivers", async (t) => {
  const { review, model } = await reviewRig(t, [
    objection(["No audit log"], {}, { questions: [question("Which currency?")] }),
    approval(),
  ]);
  const plan = await review({ content: "Store amounts in cents." });
  const decisions = [
    { id: "Q1", answer: "Euros only." },
    { id: "F1", ruling: "waive", answer: "Next quarter." },
  ];
  await review({ thread_id: plan.thread_id, decisions });
  assert.equal(
    (await review({ content: "const amount = 1.5;", plan: plan.thread_id })).consensus,
    true,
  );
  assert.match(
    model.requests[1].prompt,
    /BEGIN PLAN[^]*in cents[^]*Euros only[^]*No audit log[^]*Next quarter[^]*END PLAN/,
  );
});
