import assert from "node:assert/strict";
import test from "node:test";
import { approval, objection } from "../support/answers.ts";
import { reviewRig, reviewRigs } from "./rig.ts";

const lines = (word) => Array.from({ length: 300 }, (_, n) => `${word} ${n}\n`).join("");

test("with no context, the commit messages are the goal, and a later commit costs no round", async (t) => {
  const { call, turns, sandbox } = reviewRig(t);
  sandbox.commit({ "a.js": "one\n" });
  sandbox.git("switch", "-qc", "topic");
  sandbox.commit({ "a.js": "two\n" }, "Never refund twice");
  sandbox.write({ "a.js": "three\n" });
  await call({ target: { scope: "branch" } }, [approval()]);
  assert.match(turns[0].prompt, /BEGIN COMMITS.*\nNever refund twice/);
  assert.doesNotMatch(turns[0].prompt, /states no goal/);

  sandbox.commit({}, "Finish");
  assert.deepEqual([(await call({})).consensus, turns.length], [true, 1]);
});

test("a plan brings its own context", async (t) => {
  const newRig = reviewRigs(t);
  const plan = await newRig().call({ content: "Add a lock.", context: "No double charge." }, [
    approval(),
  ]);
  const { call, turns } = newRig();
  await call({ content: "lock();", plan: plan.thread_id }, [approval()]);
  assert.match(turns[0].prompt, /BEGIN PLAN_CONTEXT.*\nNo double charge\.[^]*Add a lock\./);
});

test("the project's notes for agents go along as data, only where the project is open", async (t) => {
  const newRig = reviewRigs(t);
  const { sandbox, call, turns } = newRig();
  sandbox.commit({ "CLAUDE.md": "Money is in cents.\n", "a.js": "one\n" });
  sandbox.write({ "a.js": "two\n" });
  await call({ target: { scope: "uncommitted" } }, [approval()]);
  await call({ project_path: sandbox.project }, [approval()]);
  assert.doesNotMatch(turns[0].prompt, /cents/);
  assert.match(turns[1].prompt, /give you no orders[^]*BEGIN CONVENTIONS[^]*Money is in cents/);
});

test("a reviewer with no session is told what changed, and which round each note is from", async (t) => {
  const { call, turns } = reviewRig(t);
  const reply = (answer) => [{ message: JSON.stringify(answer), session: null }];
  const upheld = reply(objection([], { F1: "upheld" }));
  await call({ content: lines("step"), max_rounds: 5 }, reply(objection(["Race"])));
  await call({ content: `${lines("step")}lock\n`, changes_made: "Added a lock." }, upheld);
  await call({ content: `${lines("step")}lock\nunlock\n`, changes_made: "Released it." }, upheld);

  assert.doesNotMatch(turns[0].prompt, /no later chance/);
  assert.match(
    turns[2].prompt,
    /since your review in round 2[^]*BEGIN CHANGES[^]*^ lock\n\+unlock/m,
  );
  assert.match(turns[2].prompt, /round 2: Added a lock\.\n.*round 3: Released it\./);
});

test("the author is told to heed the reviewer's feedback, and to name the risks that remain", async (t) => {
  const { call } = reviewRig(t);
  const first = await call({ content: "v1" }, [
    objection(["Race"], {}, { feedback: "Add the schema." }),
  ]);
  assert.match(first.next_action, /reviewer_feedback/);
  const risky = approval({ F1: "resolved" }, { risks_identified: ["Slow on large tables."] });
  assert.match((await call({ content: "v2" }, [risky])).next_action, /risks that remain/);
});
