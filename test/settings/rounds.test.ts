import assert from "node:assert/strict";
import test from "node:test";
import { bareOutcome } from "../../src/reviewers/outcome.ts";
import { runRound } from "../../src/round/run-round.ts";
import { loadConfig } from "../../src/settings/load.ts";
import { homeAt } from "../../src/store/home.ts";
import { reviewRig } from "../ledger/rig.ts";
import { objection } from "../support/answers.ts";
import { createSandbox } from "../support/sandbox.ts";

test("a decision is kept although the settings refuse its round", async (t) => {
  const { sandbox, call, turns, review } = reviewRig(t);
  await call({ content: "v1" }, [objection(["Race"])]);
  sandbox.configure("{");
  const decisions = [{ id: "F1", ruling: "waive", answer: "It cannot happen." }];
  assert.equal((await call({ content: "v2", decisions })).kind, "invalid_input");
  assert.equal(review().decisions[0].answer, "It cannot happen.");
  assert.equal(turns.length, 1);
});

test("a follow-up that an interrupted round is owed waits until the settings are clear", async (t) => {
  const sandbox = createSandbox(t);
  const home = homeAt(sandbox.clonstHome);
  let turns = 0;
  function call(request) {
    const stop = new AbortController();
    async function runTurn(turn) {
      turns++;
      stop.abort();
      return bareOutcome(turn, null, "No verdict here.");
    }
    const caller = { home, cwd: sandbox.project, author: null, signal: stop.signal, runTurn };
    return runRound(request, { ...caller, resolved: loadConfig(home) }).catch((error) => error);
  }
  const { kind, threadId } = await call({ content: "v1" });
  assert.equal(kind, "cancelled");

  sandbox.configure("{");
  assert.equal((await call({ thread_id: threadId })).kind, "invalid_input");
  assert.equal(turns, 1);
  sandbox.configure({});
  await call({ thread_id: threadId });
  assert.equal(turns, 2);
});
