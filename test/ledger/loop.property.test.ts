import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import * as fc from "fast-check";
import { deadlockedFindings } from "../../src/ledger/next-step.ts";
import { openQuestions } from "../../src/ledger/state.ts";
import { approval } from "../support/answers.ts";
import { fuzzing } from "../support/fuzzing.ts";
import { CHECKPOINT_EVERY, reviewRigs } from "./rig.ts";
import { scenario } from "./scenarios.ts";

function holds(t, check) {
  const newRig = reviewRigs(t);
  return fc.assert(
    fc.asyncProperty(scenario, (steps) => {
      const rig = newRig();
      // Scenarios paste the same texts, and would take over each other's findings.
      rmSync(join(rig.sandbox.clonstHome, "logs"), { recursive: true, force: true });
      return check(steps, rig);
    }),
    fuzzing(80),
  );
}

test("consensus needs every reviewer's latest word on these very inputs to be a clean approval, with nothing open", async (t) => {
  let agreements = 0;
  await holds(t, async (steps, { review, events, call }) => {
    for (const { request, turns } of steps) {
      const result = await call(request, turns);
      if (!result.consensus) continue;
      agreements++;
      assert.deepEqual(
        [result.required_changes, result.findings.filter(({ status }) => status === "open")],
        [[], []],
      );
      for (const seat of review().settings.reviewers ?? ["codex"]) {
        const turn = review().turns.findLast((each) => each.seat === seat && each.end.reading);
        const { verdict, required_changes, blocked_by, defect } = turn.end.reading;
        assert.deepEqual(
          [verdict, required_changes, blocked_by, defect],
          ["APPROVED", [], null, null],
        );
        assert.ok(!turn.end.compacted || turn.sent === "whole");
        const upToTurn = events().slice(
          0,
          events().findIndex((event) => event.turn === turn.turn),
        );
        assert.equal(
          upToTurn.findLast(({ type }) => type === "round_started").inputs,
          review().submittedInputs,
        );
      }
    }
  });
  assert.ok(agreements > 0);
});

test("no demand or finding vanishes, and only a reviewer or the user closes one", async (t) => {
  await holds(t, async (steps, { review, call }) => {
    await call(steps[0].request, steps[0].turns);
    for (const { request, turns } of steps.slice(1)) {
      const before = structuredClone(review().findings);
      const turnCount = review().turns.length;
      await call(request, turns);
      const readings = review()
        .turns.slice(turnCount)
        .flatMap(({ end }) => end.reading ?? []);
      for (const [index, { id, title, status }] of before.entries()) {
        const now = review().findings[index];
        assert.deepEqual([now.id, now.title], [id, title]);
        const decided = request.decisions?.some((decision) => decision.id === id);
        if (status === "waived" || now.status === "waived") {
          assert.ok(now.status === status || decided);
        } else if (status === "open" && now.status !== "open") {
          assert.ok(
            readings.some(
              ({ rulings, defect }) =>
                !defect && rulings.some((each) => each.id === id && each.ruling !== "upheld"),
            ),
          );
        }
      }
      const said = review()
        .findings.filter(({ status }) => status === "open" || status === "waived")
        .flatMap(({ history }) => history);
      for (const { title } of readings.flatMap(({ required_changes }) => required_changes)) {
        assert.ok(said.some(({ text }) => text === title));
      }
    }
  });
});

test("with no limit set, the user is called on within suggested_max_rounds rounds", async (t) => {
  await holds(t, async (steps, { call }) => {
    let lastStop = 0;
    for (const { request, turns } of steps) {
      const result = await call({ ...request, max_rounds: undefined }, turns);
      if (result.status === "error") continue;
      if (result.requires_user_input || result.next_action_kind === "done") lastStop = result.round;
      assert.ok(result.round - lastStop < CHECKPOINT_EVERY);
    }
  });
});

test("from every state, one call with what is asked of the user leads on to consensus", async (t) => {
  await holds(t, async (steps, { review, call }) => {
    for (const { request, turns } of steps) await call(request, turns);
    const decisions = [
      ...openQuestions(review()).map(({ id }) => ({ id, answer: "Yes" })),
      ...deadlockedFindings(review()).map(({ id }) => ({ id, ruling: "fix" })),
    ];
    const responses = review()
      .findings.filter(({ status }) => status === "open")
      .map(({ id }) => ({ id, action: "fixed" }));
    const agree = ({ prompt }) => {
      const asked = /`rulings` for each of (.*):/.exec(prompt)?.[1].split(", ") ?? [];
      const rulings = Object.fromEntries(asked.map((id) => [id, "resolved"]));
      return { message: JSON.stringify(approval(rulings)) };
    };
    assert.equal(
      (await call({ content: "final", decisions, responses, max_rounds: 99 }, agree)).consensus,
      true,
    );
  });
});
