import assert from "node:assert/strict";
import test from "node:test";
import { stripVTControlCharacters } from "node:util";
import { commandsAfter } from "../../src/report/commands.ts";
import { renderTerminal } from "../../src/report/terminal.ts";
import { exampleReview, firstRound } from "./example.ts";
import {
  approval,
  decide,
  failure,
  latestResult,
  objection,
  open,
  play,
  response,
  ruling,
} from "./reviews.ts";

const shown = (review, screen = {}, delivery = {}) =>
  renderTerminal(latestResult(review, delivery), review, { color: false, width: null, ...screen });

test("a round shows its outcome, critique, findings with code, cost and report, and nothing meant for a model", () => {
  const text = shown(firstRound());
  assert.match(
    text,
    /^Changes needed · round 1\n2 findings are open, 1 of them critical\.\n\ncodex · gpt-5-codex · high effort · score 4\/10/,
  );
  assert.match(text, /^F1 critical · src\/payments\/charge\.ts:43\n[^]*> 43 \| {5}const key/m);
  assert.match(text, /This round: 48 s · 12,264 fresh.*\nReport: \/clonst\/reports\/.*\.md\n$/);
  assert.doesNotMatch(text, /clonst_review/);
});

test("what this round closed is shown, and what an earlier one closed is not", () => {
  assert.match(
    shown(exampleReview()),
    /^Consensus[^]*F1 resolved\n.*twice\nF2 withdrawn[^]*All rounds: 1 min 7 s/,
  );
  assert.doesNotMatch(shown(play(exampleReview(), approval())), /F1/);
});

test("a deadlock shows the latest position of both sides", () => {
  const review = play(open(), objection(["Wrong"]));
  for (const nth of ["first", "second"]) {
    const responses = [response("F1", "rejected", `My ${nth} reason.`, "A test instead.")];
    play(review, objection([], { rulings: [ruling("F1", "upheld", `Its ${nth} reply.`)] }), {
      notes: { responses },
    });
  }
  assert.match(
    shown(review),
    /^Not approved · Deadlock[^]*author rejected it\n.*My second reason[^]*A test instead[^]*codex upheld it\n.*Its second/,
  );
  assert.doesNotMatch(shown(review), /first/);
});

test("a question is shown once, with omissions, warnings and a report's failure", () => {
  const answer = objection([], {
    questions: [{ question: "Keep old orders?" }],
    risks_identified: ["Slow."],
  });
  const review = play(open(), answer, {
    snapshot: { omitted: [{ file: ".env", reason: "secret" }] },
  });
  const text = shown(
    review,
    {},
    { warnings: ["Unknown key."], report_path: null, report_error: "Disk full" },
  );
  assert.equal(text.match(/Keep old orders/g).length, 1);
  assert.match(
    text,
    /Q1[^]*Slow\.[^]*\.env \(secret\)[^]*Unknown key\.[^]*No report was written: Disk full/,
  );
});

test("colour adds nothing but colour", () => {
  const coloured = shown(firstRound(), { color: true, width: 60 });
  assert.notEqual(stripVTControlCharacters(coloured), coloured);
  assert.equal(stripVTControlCharacters(coloured), shown(firstRound(), { width: 60 }));
});

test("prose wraps by the columns that it takes, and not at all in a pipe", () => {
  const critique = "返金".repeat(30);
  const review = play(open(), approval({ critique }));
  const lines = shown(review, { width: 44 }).match(/[返金]+/g);
  assert.deepEqual(
    lines.map(({ length }) => length),
    [20, 20, 20],
  );
  assert.ok(shown(review).includes(critique));
});

test("the cost breaks between words in a narrow terminal", () => {
  const costs = shown(exampleReview(), { width: 50 }).match(/^This round[^]*(?=\nReport)/m)[0];
  assert.deepEqual(
    costs.split("\n").filter(({ length }) => length > 50),
    [],
  );
});

test("a ruling since the last round is not dated to a round that never took place", () => {
  const text = shown(decide(firstRound(), "F1", "Do it.", { ruling: "fix" }));
  assert.match(text, /After round 1: user ordered the fix/);
});

test("of many files that were left out, a dozen are named and the rest are counted", () => {
  const review = play(open(), approval());
  const omitted = Array.from({ length: 40 }, (_, at) => ({ file: `${at}.png`, reason: "binary" }));
  review.rounds[0].attempt.snapshot.omitted = omitted;
  assert.match(shown(review), /11\.png \(binary\)\n.*and 28 more, which the report names\n/);
});

test("no command is offered that would send a refused review again", () => {
  const failed = (hint) => play(open(), { failure: { ...failure("exec_failed", "No."), hint } });
  assert.equal(commandsAfter(failed({ kind: "retry_then_doctor" })).length, 1);
  assert.deepEqual(commandsAfter(failed({ kind: "do_not_resend" })), []);
});
