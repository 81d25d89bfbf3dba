import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { editOwnDecisions } from "../../src/store/decisions.ts";
import { homeAt } from "../../src/store/home.ts";
import { approval, demand, objection, question } from "../support/answers.ts";
import { reviewRigs } from "./rig.ts";

const TARGET = { target: { scope: "uncommitted" } };
const LINE = "export const pay = () => gateway.charge();";
const RETRY = demand("A charge is never retried", { file: "pay.js", quote: LINE });
const REPEAT = { ...RETRY, title: "No retry after a failure", repeats: "D1" };
const WAIVER = { id: "F1", ruling: "waive", answer: "The gateway retries", remember: true };

/** A first review, in which the user has made D1. Each further one has another version of the file. */
async function withDecision(t, decision: object = WAIVER, config = {}) {
  const newRig = reviewRigs(t, config);
  const first = newRig();
  const { sandbox } = first;
  sandbox.commit({ "pay.js": "", "other.js": "" });
  let edits = 0;
  function nextReview() {
    sandbox.write({ "pay.js": `${LINE}\n// edit ${(edits += 1)}\n` });
    return newRig();
  }
  nextReview();
  await first.call(TARGET, [objection([RETRY])]);
  const result = await first.call({ decisions: [decision] }, [objection([], { F1: "upheld" })]);
  const repositories = join(sandbox.clonstHome, "decisions");
  const folder = join(repositories, readdirSync(repositories)[0]);
  const forget = (id) =>
    editOwnDecisions(homeAt(sandbox.clonstHome), readdirSync(repositories)[0], (editor) =>
      editor.forget(id),
    );
  return { first, result, sandbox, newRig, nextReview, folder, forget };
}

const statuses = ({ findings }) => findings.map(({ id, status }) => `${id} ${status}`).join(", ");
const lastPrompt = ({ turns }) => turns.at(-1).prompt;

test("remembering costs no round, and saying it twice makes one decision", async (t) => {
  const { first, result, folder } = await withDecision(t);
  assert.equal(result.next_action_kind, "done");
  assert.partialDeepStrictEqual(result.standing_decisions, [
    { id: "D1", file: "pay.js", answer: "The gateway retries", remembered_from: "F1" },
  ]);
  await first.call({ decisions: [WAIVER] });
  await first.call({});
  assert.equal(first.turns.length, 1);
  assert.deepEqual(readdirSync(folder), ["D1.json"]);
});

test("a waiver is kept only where the user asks, and only with a reason", async (t) => {
  const { nextReview, folder } = await withDecision(t);
  const rig = nextReview();
  await rig.call(TARGET, [objection(["Another defect"])]);
  const blank = await rig.call({ decisions: [{ ...WAIVER, answer: " " }] });
  assert.match(blank.message, /needs its reason/);
  await rig.call({ decisions: [{ ...WAIVER, remember: false }] });
  assert.deepEqual(readdirSync(folder), ["D1.json"]);
});

test("a repeat is a risk and takes one turn, whichever verdict comes with it", async (t) => {
  const { nextReview } = await withDecision(t);
  const answers = [
    objection([REPEAT]),
    approval({}, { required_changes: [{ ...REPEAT, repeats: "d1" }] }),
    objection([RETRY]),
    objection([], { D1: "upheld" }),
  ];
  for (const answer of answers) {
    const rig = nextReview();
    const result = await rig.call(TARGET, [answer]);
    assert.match(lastPrompt(rig), /BEGIN STANDING \w+\nD1 pay.js: A charge is never retried/);
    assert.equal(rig.turns.length, 1);
    assert.partialDeepStrictEqual(result, {
      next_action_kind: "done",
      accepted_by_user: true,
      consensus: false,
      standing_decisions: [{ id: "D1", settled: ["F1"] }],
    });
    assert.match(result.risks_identified[0], /F1 is settled by the standing decision D1/);
    assert.match(readFileSync(result.report_path, "utf8"), /Standing decisions[^]*It settles F1/);
  }
});

test("another defect on the line, an unknown id and another file all block", async (t) => {
  const { nextReview, sandbox } = await withDecision(t);
  const rig = nextReview();
  sandbox.write({ "other.js": "other();\n" });
  const demands = [
    REPEAT,
    { ...RETRY, title: "The amount is missing" },
    { ...REPEAT, title: "No timeout", repeats: "D7" },
    { ...REPEAT, file: "other.js", quote: "other();" },
  ];
  const result = await rig.call(TARGET, [objection(demands)]);
  assert.equal(statuses(result), "F1 waived, F2 open, F3 open, F4 open");
});

test("a review of other files is not told, and cannot lean on the decision", async (t) => {
  const { newRig, sandbox } = await withDecision(t);
  sandbox.commit();
  sandbox.write({ "other.js": "other();\n" });
  const rig = newRig();
  const result = await rig.call(TARGET, [objection([demand("No retry", { repeats: "D1" })])]);
  assert.doesNotMatch(lastPrompt(rig), /gateway retries/);
  assert.equal(statuses(result), "F1 open");
});

test("a decision follows its file through a rename, before and after the commit", async (t) => {
  const { newRig, sandbox } = await withDecision(t);
  sandbox.commit();
  sandbox.git("mv", "pay.js", "charge.js");
  const renamed = objection([{ ...REPEAT, file: "charge.js" }]);
  assert.equal(statuses(await newRig().call(TARGET, [renamed])), "F1 waived");
  sandbox.commit();
  sandbox.write({ "charge.js": `${LINE}\n// later\n` });
  assert.equal(statuses(await newRig().call(TARGET, [renamed])), "F1 waived");
});

test("forgetting rewrites no round, and opens what the decision had settled", async (t) => {
  const { nextReview, forget } = await withDecision(t);
  const rig = nextReview();
  await rig.call(TARGET, [objection([REPEAT])]);
  await forget("D1");
  assert.equal(statuses(rig.review()), "F1 waived");
  const result = await rig.call({}, [objection([], { F1: "upheld" })]);
  assert.match(lastPrompt(rig), /standing decisions that you were given earlier no longer apply/);
  assert.equal(statuses(result), "F1 open");
  assert.equal(result.standing_decisions, undefined);
  const again = await rig.call({ decisions: [WAIVER] });
  assert.equal(again.standing_decisions[0].id, "D2");
});

test("an approval is asked again after a decision ends, and not after one is added", async (t) => {
  const { nextReview, forget } = await withDecision(t);
  const approved = nextReview();
  await approved.call(TARGET, [approval()]);
  const other = nextReview();
  await other.call(TARGET, [objection([demand("No log", { file: "pay.js" })])]);
  await other.call({ decisions: [WAIVER] });
  approved.sandbox.write({ "pay.js": `${LINE}\n// edit 2\n` });
  await approved.call({});
  assert.equal(approved.turns.length, 1);
  await forget("D1");
  await approved.call({}, [approval()]);
  await approved.call({});
  assert.equal(approved.turns.length, 2);
});

test("a finding that is open from before is settled by a decision made since", async (t) => {
  const { nextReview, newRig, forget, first } = await withDecision(t);
  await forget("D1");
  await nextReview().call(TARGET, [objection([RETRY])]);
  const { sandbox } = first;
  sandbox.write({ "pay.js": `${LINE}\n// edit 1\n` });
  await first.call({ decisions: [WAIVER] });
  sandbox.write({ "pay.js": `${LINE}\n// edit 2\n` });
  const rig = newRig();
  const result = await rig.call(TARGET, [objection([], { F1: "upheld" })]);
  assert.ok(rig.review().findings[0].inherited_from);
  assert.equal(statuses(result), "F1 waived");
});

test("a doubt about the reason goes to the user, whose answer takes the decision's place", async (t) => {
  const { nextReview, folder } = await withDecision(t);
  const rig = nextReview();
  const doubt = { questions: [question("D1: The gateway is gone. Is a retry needed now?")] };
  const asked = await rig.call(TARGET, [objection([REPEAT], {}, doubt)]);
  assert.equal(asked.requires_user_input, true);
  assert.match(asked.questions[0].text, /A charge is never retried\n.*The gateway retries/);

  const decisions = [{ id: "Q1", answer: "Yes, retry now", remember: true }];
  const result = await rig.call({ decisions }, [objection([], { F1: "upheld" })]);
  assert.match(lastPrompt(rig), /Yes, retry now/);
  assert.equal(statuses(result), "F1 open");
  assert.partialDeepStrictEqual(result.standing_decisions, [{ id: "D2", file: "pay.js" }]);
  assert.deepEqual(JSON.parse(readFileSync(join(folder, "D1.json"), "utf8")), { forgotten: true });
});

test("work is not accepted on a decision that is in doubt, until the user upholds it", async (t) => {
  const { nextReview } = await withDecision(t);
  const rig = nextReview();
  const doubt = { questions: [question("D1: The gateway is gone. Is a retry needed now?")] };
  const asked = await rig.call(TARGET, [objection([REPEAT], {}, doubt)]);
  assert.equal(asked.next_action_kind, "ask_user");
  assert.notEqual(asked.accepted_by_user, true);

  const decisions = [{ id: "Q1", answer: "No, the queue retries" }];
  const result = await rig.call({ decisions }, [approval({ F1: "withdrawn" })]);
  assert.equal(result.next_action_kind, "done");
});

test("a remembered order to fix blocks, and the two models cannot drop it", async (t) => {
  const { nextReview } = await withDecision(t, { id: "F1", ruling: "fix", remember: true });
  const rig = nextReview();
  const result = await rig.call(TARGET, [objection([REPEAT])]);
  assert.match(result.next_action, /Fix F1, as the user ordered/);
  const responses = [{ id: "F1", action: "rejected", reason: "Not needed" }];
  const after = await rig.call({ responses }, [approval({ F1: "withdrawn" })]);
  assert.equal(after.next_action_kind, "arbitrate");
});

test("the user's order in this review outranks a standing waiver", async (t) => {
  const { nextReview } = await withDecision(t);
  const rig = nextReview();
  await rig.call(TARGET, [objection([REPEAT])]);
  const decisions = [{ id: "F1", ruling: "fix" }];
  assert.equal(statuses(await rig.call({ decisions }, [objection([REPEAT])])), "F1 open");
});

test("every reviewer of a panel is told, and only the part that holds the file", async (t) => {
  const { nextReview, sandbox } = await withDecision(t, WAIVER, { max_subject_bytes: 3000 });
  const rig = nextReview();
  const lines = (name) =>
    Array.from({ length: 130 }, (_, at) => `${name}(${at}, "abc");\n`).join("");
  sandbox.write({ "a/one.js": lines("one"), "b/two.js": lines("two") });
  const request = { ...TARGET, split: true, reviewers: ["codex", "claude"] };
  const reply = ({ prompt }) => (prompt.includes("edit 2") ? objection([REPEAT]) : approval());
  const result = await rig.call(request, reply);
  assert.ok(rig.turns.length >= 4);
  for (const { prompt } of rig.turns) {
    assert.equal(prompt.includes("The gateway retries"), prompt.includes("edit 2"));
  }
  assert.equal(statuses(result), "F1 waived");
  assert.equal(result.next_action_kind, "done");
});

test("an answer reaches every review, redacted, and outlasts a purge", async (t) => {
  const { nextReview, newRig, sandbox, folder } = await withDecision(t);
  const token = `ghp_${"a1B2c3D4e5".repeat(4).slice(0, 36)}`;
  const rig = nextReview();
  await rig.call(TARGET, [objection([], {}, { questions: [question(`Keep ${token}?`)] })]);
  await rig.call({ decisions: [{ id: "Q1", answer: "Keep it", remember: true }] }, [approval()]);
  assert.ok(!readFileSync(join(folder, "D2.json"), "utf8").includes(token));
  rmSync(join(sandbox.clonstHome, "logs"), { recursive: true });

  const later = newRig();
  await later.call({ content: "A plan" }, [approval()]);
  assert.match(lastPrompt(later), /D2: Keep \[REDACTED.*\n.*Keep it/);
  assert.doesNotMatch(lastPrompt(later), /D1 pay/);
});

test("a damaged decision excuses nothing, and writers at once get an id each", async (t) => {
  const { nextReview, folder } = await withDecision(t);
  writeFileSync(join(folder, "D1.json"), '{"id": "D1", "point": "A cha');
  const result = await nextReview().call(TARGET, [objection([REPEAT])]);
  assert.equal(statuses(result), "F1 open");
  assert.match(result.warnings.join(), /D1\.json cannot be read, so D1 does not apply/);

  const rigs = [];
  for (const title of ["One", "Two", "Three"]) {
    rigs.push(nextReview());
    await rigs.at(-1).call(TARGET, [objection([title])]);
  }
  const results = await Promise.all(
    rigs.map((rig) => rig.call({ decisions: [WAIVER] }, [approval()])),
  );
  const made = results.flatMap((each) =>
    each.standing_decisions.filter((one) => one.remembered_from),
  );
  assert.deepEqual(new Set(made.map(({ id }) => id)), new Set(["D2", "D3", "D4"]));
});
