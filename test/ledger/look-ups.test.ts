import assert from "node:assert/strict";
import test from "node:test";
import { approval, demand, lookUp, objection } from "../support/answers.ts";
import { reportOf } from "../support/server.ts";
import { failing, reviewRig } from "./rig.ts";

const target = { scope: "uncommitted" };
const CALLERS = lookUp([{ search: "refund(" }]);
const CALLER = "refund(order.cents / 100);";
const forgetful = (reply) => ({ message: JSON.stringify(reply), session: null });

/** A changed function, and a caller that the change does not touch. */
function shop(t, config = {}) {
  const rig = reviewRig(t, config);
  rig.sandbox.commit({ "pay.js": "const refund = (euros) => euros;\n", "order.js": `${CALLER}\n` });
  rig.sandbox.write({ "pay.js": "const refund = (cents) => cents;\n" });
  return { ...rig, open: { target, project_path: rig.sandbox.project } };
}

test("the reviewer gets what it asks for in the same round, and its finding is anchored there", async (t) => {
  const { call, turns, open } = shop(t);
  const finding = demand("Passes euros", { file: "order.js", quote: CALLER });
  const result = await call(open, [CALLERS, objection([finding])]);

  assert.deepEqual(
    turns.map(({ projectPath }) => projectPath),
    [null, null],
  );
  assert.ok(!turns[0].prompt.includes(CALLER) && turns[1].prompt.includes(CALLER));
  assert.doesNotMatch(turns[1].prompt, /BEGIN SUBJECT/);
  assert.deepEqual(
    [result.round, result.findings[0].anchored, result.findings[0].line],
    [1, true, 1],
  );
  assert.match(reportOf(result), /Looked up[^]*refund\(/);
});

test("an answer that asks is no approval, and after four look-ups the reviewer must answer", async (t) => {
  const { call, turns, open } = shop(t);
  const result = await call(open, [{ ...CALLERS, verdict: "APPROVED" }]);
  assert.deepEqual([result.consensus, result.next_action_kind], [false, "checkpoint"]);
  assert.deepEqual(
    turns.map(({ prompt }) => prompt.includes("BEGIN LOOK_UPS")),
    [false, true, true, true, true, false],
  );
  assert.match(turns[4].prompt, /last look-up/);
  assert.match(turns[5].prompt, /no look-ups left/);
});

test("an answer that still asks closes no finding", async (t) => {
  const { call, open } = shop(t);
  await call(open, [objection(["Race"])]);
  const asking = { ...approval({ F1: "resolved" }), look_up: CALLERS.look_up };
  assert.equal((await call({ changes_made: "Locked." }, [asking])).findings[0].status, "open");
});

test("a demand made while asking stands unless the answer restates it or withdraws it", async (t) => {
  const asking = { ...CALLERS, required_changes: [demand("Passes euros")] };
  async function findingsAfter(answer) {
    const { call, open, turns } = shop(t);
    const result = await call(open, [asking, answer]);
    assert.match(turns[1].prompt, /P1: Passes euros/);
    return [result.consensus, ...result.required_changes];
  }
  assert.deepEqual(await findingsAfter(approval()), [false, "F1 [major]: Passes euros"]);
  assert.deepEqual(await findingsAfter(approval({ P1: "withdrawn" })), [true]);
  assert.deepEqual(await findingsAfter(objection([demand("Wrong unit", { repeats: "P1" })])), [
    false,
    "F1 [major]: Wrong unit",
  ]);
});

test("a reviewer with no session gets the subject and all its results again", async (t) => {
  const { call, turns, open } = shop(t);
  const replies = [CALLERS, lookUp([{ search: "cents" }]), approval()].map(forgetful);
  assert.equal((await call(open, replies)).consensus, true);
  assert.match(turns[2].prompt, /How to review[^]*BEGIN SUBJECT[^]*"refund\("[^]*"cents"/);
});

test("with the project closed, the subject's own files alone can be looked up", async (t) => {
  const { call, turns } = shop(t);
  await call({ target }, [lookUp([{ file: "order.js" }, { file: "pay.js" }]), approval()]);
  assert.ok(!turns[1].prompt.includes(CALLER));
  assert.match(turns[1].prompt, /\(cents\) => cents/);
});

test("the look-ups of a round share its time limit", async (t) => {
  const { call, open, review } = shop(t, { timeout_per_call_seconds: 100 });
  const slowly = () => new Promise((resolve) => setTimeout(resolve, 300, CALLERS));
  await call(open, [slowly, approval()]);
  const second = review().turns[1];
  assert.ok(second.deadline - Date.parse(second.startedAt) < 99_750);
});

test("after a look-up turn has failed, the reviewer is told to finish, and not that it has answered", async (t) => {
  const { call, turns, open } = shop(t);
  assert.equal((await call(open, [CALLERS, failing("timeout")])).kind, "timeout");
  assert.equal((await call({}, [approval()])).round, 1);
  assert.match(turns[2].prompt, /began to review[^]*cut off before you gave your answer/);
});

test("open_project decides over a call that is silent, and `never` overrules one that asks", async (t) => {
  async function seesCaller(open_project, request) {
    const { call, turns, open } = shop(t, { open_project });
    const { warnings = [] } = await call(request(open), [CALLERS, approval()]);
    return [turns[1].prompt.includes(CALLER), /stays closed/.test(warnings.join())];
  }
  assert.deepEqual(await seesCaller("when_asked", () => ({ target })), [false, false]);
  assert.deepEqual(await seesCaller("always", () => ({ target })), [true, false]);
  assert.deepEqual(await seesCaller("always", () => ({ target, project_path: "" })), [
    false,
    false,
  ]);
  assert.deepEqual(await seesCaller("always", () => ({ content: "A plan." })), [false, false]);
  assert.deepEqual(await seesCaller("never", (open) => open), [false, true]);
});

test("a doubt does not block, but the author is told that the approval rests on it", async (t) => {
  const { call, open } = shop(t);
  const unchecked = ["Callers may pass euros."];
  const result = await call({ target }, [approval({}, { unchecked })]);
  assert.deepEqual([result.consensus, result.unchecked], [true, unchecked]);
  assert.match(result.next_action, /rests on[^]*project_path/);
  assert.match(reportOf(result), /could not verify[^]*Callers may pass euros/);

  const checked = await call(open, [CALLERS, approval()]);
  assert.deepEqual([checked.round, checked.unchecked], [2, undefined]);
});

test("a minor defect is anchored, never blocks, and is listed once", async (t) => {
  const { call, turns } = shop(t);
  const typo = { title: "Stale name", detail: "", file: "pay.js", line: 9, quote: "const refund" };
  const first = await call({ target }, [objection(["Race"], {}, { minor_defects: [typo] })]);
  assert.deepEqual(first.minor_defects, [
    { id: "M1", file: "pay.js", line: 1, text: "Stale name" },
  ]);
  assert.match(first.next_action, /also fix the minor defects M1/);

  const again = approval({ F1: "resolved", M1: "upheld" }, { minor_defects: [typo] });
  const second = await call({ changes_made: "Locked." }, [again]);
  assert.match(turns[1].prompt, /BEGIN MINOR.*\nM1 pay\.js:1: Stale name/);
  assert.deepEqual([second.consensus, second.minor_defects], [true, undefined]);
  assert.match(second.next_action, /minor defects that remain \(M1\)[^]*one short round/);

  const third = await call({ changes_made: "Renamed." }, [approval({ M1: "resolved" })]);
  assert.doesNotMatch(third.next_action, /M1/);
  assert.match(reportOf(third), /M1 · fixed/);
});

test("a demand made while asking outlives an attempt that fails", async (t) => {
  const { call, turns, open } = shop(t);
  await call(open, [
    { ...CALLERS, required_changes: [demand("Passes euros")] },
    failing("timeout"),
  ]);
  const result = await call({}, [approval()]);
  assert.match(turns[2].prompt, /P1: Passes euros/);
  assert.deepEqual(result.required_changes, ["F1 [major]: Passes euros"]);
});

test("a reviewer that cannot be given the shell which the user asked for gets look-ups, with a warning", async (t) => {
  const { call, turns, open } = shop(t, { project_reads: "shell", reviewers: ["gemini"] });
  const { warnings } = await call(open, [CALLERS, approval()]);
  assert.deepEqual([turns[1].projectPath, turns[1].prompt.includes(CALLER)], [null, true]);
  assert.equal(warnings.filter((warning) => /gemini.*look-ups/.test(warning)).length, 1);
});

test("another point on the same line does not stand for a demand made while asking", async (t) => {
  const onLine = (title, more = {}) =>
    demand(title, { file: "pay.js", quote: "const refund", ...more });
  async function findingsAfter(drafts, answer) {
    const { call, open } = shop(t);
    const asking = drafts.map((title) => ({ ...CALLERS, required_changes: [onLine(title)] }));
    const { required_changes } = await call(open, [...asking, answer]);
    return required_changes.map((text) => /: (\w+)/.exec(text)[1]).toSorted();
  }
  const withTypo = approval({}, { minor_defects: [onLine("Typo")] });
  assert.deepEqual(await findingsAfter(["Unit"], withTypo), ["Unit"]);
  const firstOnly = objection([onLine("Euros", { repeats: "P1" })]);
  assert.deepEqual(await findingsAfter(["Unit", "Overflow"], firstOnly), ["Euros", "Overflow"]);
  assert.deepEqual(await findingsAfter(["Unit"], objection([onLine("Euros")])), ["Euros"]);
});

test("a follow-up recalls the demands made while asking, since they block unless withdrawn", async (t) => {
  const { call, turns, open } = shop(t);
  const asking = { ...CALLERS, required_changes: [demand("Passes euros")] };
  await call(open, [asking, "Fine.", approval({ P1: "withdrawn" })]);
  assert.match(turns[2].prompt, /could not be used[^]*P1: Passes euros/);
});

test("minor defects with one title in two files are two defects", async (t) => {
  const minor_defects = ["pay.js", "order.js"].map((file) => demand("Stale comment", { file }));
  const result = await shop(t).call({ target }, [approval({}, { minor_defects })]);
  assert.deepEqual(
    result.minor_defects.map(({ file }) => file),
    ["pay.js", "order.js"],
  );
});

test("the next round recalls what was not verified, until the reviewer has settled it", async (t) => {
  const { call, turns, open } = shop(t);
  await call({ target }, [forgetful(approval({}, { unchecked: ["Callers may pass euros."] }))]);
  await call(open, [forgetful(approval())]);
  await call({ changes_made: "Renamed." }, [forgetful(approval())]);
  assert.deepEqual(
    turns.map(({ prompt }) => /BEGIN UNCHECKED.*\n- Callers may pass euros\./.test(prompt)),
    [false, true, false],
  );
});
