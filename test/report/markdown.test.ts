import assert from "node:assert/strict";
import test from "node:test";
import { block } from "../../src/report/markdown-text.ts";
import { renderMarkdown } from "../../src/report/markdown.ts";
import { printable } from "../../src/text/printable.ts";
import { exampleReview, firstRound } from "./example.ts";
import { reviewOf } from "./hostile.ts";
import {
  add,
  approval,
  decide,
  failure,
  objection,
  open,
  PATHS,
  play,
  response,
  ruling,
  start,
} from "./reviews.ts";

const report = (review) => renderMarkdown(review, PATHS);
const outcome = (review) => /^## Outcome\n\n(.*)/m.exec(report(review))[1];
const headings = (review) => report(review).match(/(?<=^## ).*/gm);
const asking = (question) => objection([], { questions: [{ question }] });

test("the summary leads, then outcome, questions, ledger and rounds, and the paths end it", () => {
  const review = add(play(firstRound(), asking("Keep old orders?")), {
    type: "sealed",
    summary: "Short.",
  });
  const order = [
    "Summary, sealed by the author",
    "Outcome",
    "Open questions",
    "Your choices",
    "Overview",
    "Findings",
    "Round 1",
    "Round 2",
  ];
  assert.deepEqual(headings(review), [...order, "Records"]);
  assert.ok(
    report(review).endsWith(`- Journal: \`${PATHS.journal}\`\n- Raw output: \`${PATHS.raw}\`\n`),
  );
});

test("totals lead with fresh tokens, and each round has its model, time and commands", () => {
  const text = report(exampleReview());
  assert.match(text, /^- Tokens: 14,430 fresh input and 2,486 output tokens, plus 31,360 cached$/m);
  assert.match(text, /^- Time: 1 min 7 s$/m);
  assert.match(
    text,
    /## Round 1\n\n.* 48 s [^]*gpt-5-codex, high effort[^]*rg -n 'gateway.charge' src[^]*## Round 2/,
  );
  assert.match(text, /> 43 \| {5}const key = randomUUID\(\);/);
  assert.match(text, /no proof of correctness/);
});

test("a plain search finds the words of every field, whatever marks they hold", () => {
  const given = [];
  const next = () => {
    given.push(`n${given.length}: a_b * [c] <d> \\e & "f"`);
    return given.at(-1);
  };
  const { review, paths } = reviewOf(next, () => "unshown");
  const text = renderMarkdown(review, paths);
  assert.ok(given.length > 80);
  for (const words of given) assert.ok(text.includes(words), words);
});

test("a summary of many lines is found whole", () => {
  for (const summary of [
    "Two rounds.\n\n- F1 fixed\n- F2 waived",
    "# Title\n\n```js\nx\n```\n<b>end</b>",
  ]) {
    assert.ok(report(add(firstRound(), { type: "sealed", summary })).includes(summary));
  }
});

test("ordinary prose stays prose, and what Markdown would alter is fenced", () => {
  const prose = [
    "Call `a<b>()` if n < 3.",
    "**Result:** fine",
    "1. One\n2. Two",
    "max_rounds costs $5",
    "日本語です。",
  ];
  for (const text of prose) assert.equal(block(text), text);
  const altered = [
    "__init__",
    "2*3*4",
    "3. c\n7. g",
    "a &lt; b",
    "http://a.b/`<img>`",
    "$1 `$ <img>`",
    "a | b\n- | -",
  ];
  for (const text of altered) assert.equal(block(text), `\`\`\`text\n${text}\n\`\`\``);
});

test("control and bidi codes are shown by number, and scripts and emoji are left alone", () => {
  assert.equal(
    printable("a\u001B[2J\u202Eb\rc\r\nd\uD800"),
    "a<U+001B>[2J<U+202E>b<U+000D>c\nd<U+D800>",
  );
  assert.equal(printable("שלום\t👩‍💻 می‌خواهم"), "שלום\t👩‍💻 می‌خواهم");
});

test("each state of a review has its own outcome, and only consensus is called so", () => {
  const upheld = objection([], { rulings: [ruling("F1", "upheld", "Still so.")] });
  const rejecting = { notes: { responses: [response("F1", "rejected", "No.")] } };
  const objected = (more) => play(open(), objection(["Wrong"]), more);
  const states = [
    [play(open(), approval()), /^\*\*Consensus\.\*\* Approved/],
    [objected(), /^\*\*Changes needed.* 1 finding is open/],
    [
      decide(objected(), "F1", "Fine.", { ruling: "waive" }),
      /^\*\*Accepted by the user.*No consensus/,
    ],
    [objected({ settings: { max_rounds: 1 } }), /^\*\*Not approved · Round limit reached/],
    [
      play(play(objected(), upheld, rejecting), upheld, rejecting),
      /^\*\*Not approved · Deadlock.*ruling is needed on F1/,
    ],
    [play(open(), asking("Which?")), /^\*\*Not approved · Waiting for an answer.*Q1/],
    [play(open(), "Looks good."), /^\*\*Not approved · Checkpoint.*in full/],
    [add(objected(), { type: "closed" }), /^\*\*Closed without approval/],
    [open(), /^\*\*Unfinished.*No round was completed/],
    [play(open(), { failure: failure("timeout", "Silent.") }), /^\*\*Failed.*nothing is approved/],
  ];
  for (const [review, expected] of states) assert.match(outcome(review), expected);
});

test("an approval does not head the report once later work has no answer", () => {
  const approved = () => play(open(), approval());
  assert.match(outcome(start(approved())), /^\*\*Unfinished.*As of round 1: Consensus/);
  const failed = play(
    approved(),
    { failure: failure("timeout", "Silent.") },
    { notes: { changes_made: "More." } },
  );
  assert.match(outcome(failed), /^\*\*Failed/);
  assert.match(
    report(failed),
    /## Round 2, not completed[^]*More\.[^]*Failure: timeout\*\*\n\n> Silent\./,
  );
});

test("an adopted session is marked, and no other review is", () => {
  const adopted = report(play(open({ adopted_at_round: 3 }), approval()));
  assert.match(adopted, /PARTIAL HISTORY[^]*## Round 3/);
  assert.doesNotMatch(report(exampleReview()), /PARTIAL HISTORY/);
});

test("an answer says whether the author relayed it, and shows before the next round has run", () => {
  const answered = (relayed) =>
    report(decide(play(open(), asking("Which?")), "Q1", "The first.", { relayed }));
  assert.match(
    answered(true),
    /## After round 1[^]*Q1 answered, relayed by the author\*\*\n\n> The first\./,
  );
  assert.doesNotMatch(answered(false), /relayed|Open questions/);
});

test("absent, dropped and fallback reviewers are on record", () => {
  const out = failure("quota_exhausted", "Out until noon.");
  const review = play(open(), [approval(), { reviewer: "gemini", failure: out }]);
  assert.match(report(review), /gemini was absent[^]*Out until noon[^]*## Findings/);
  play(review, [{ failure: out }, { seat: "codex", reviewer: "local", answer: approval() }]);
  assert.match(
    report(review),
    /gemini was dropped in round 2[^]*## Round 2[^]*### local, as fallback for codex/,
  );
});

test("a failed attempt stays on record after the round has succeeded", () => {
  const review = play(
    play(open(), { failure: failure("exec_failed", "No such model.") }),
    approval(),
  );
  assert.match(
    report(review),
    /## Round 1\n[^]*failed attempt[^]*No such model\.[^]*### codex · APPROVED/,
  );
});

test("a first answer is kept beside its follow-up", () => {
  const review = play(open(), [
    "It seems fine to me.",
    { purpose: "follow_up", answer: approval() },
  ]);
  assert.match(
    report(review),
    /earlier answer[^]*It seems fine to me\.[^]*Not a clean answer[^]*follow-up[^]*Sound\./,
  );
});

test("an approval that does not count is not shown as one", () => {
  const text = report(play(open(), approval({ required_changes: ["Fix it"] })));
  assert.match(text, /### codex · CHANGES_NEEDED\n\nsaid APPROVED, which does not count/);
});

test("the report says when author and reviewer are of one vendor, and only then", () => {
  const says = (author, reviewer) =>
    /one vendor/.test(report(play(open({ author }), { reviewer, answer: approval() })));
  assert.ok(
    says("claude-code", "claude") &&
      says("codex-mcp-client", "codex") &&
      says("gemini-cli-mcp-client", "gemini"),
  );
  assert.ok(!says("claude-code", "codex") && !says(null, "local") && !says("cursor", "local"));
});

test("warnings, omissions and later edits stand beside the outcome, and stay with their round", () => {
  const more = { snapshot: { omitted: [{ file: ".env", reason: "secret" }] }, changed: ["a.ts"] };
  const review = play(
    open(),
    { answer: objection(["Wrong"]), warnings: ["The sandbox is weaker."] },
    more,
  );
  const all = /The sandbox is weaker[^]*not reviewed[^]*a\.ts[^]*\.env \(secret\)/;
  assert.match(report(review).split("## Findings")[0], all);
  const [top, rounds] = report(play(review, objection(["Wrong"]))).split("## Round 1");
  assert.doesNotMatch(top, /weaker|a\.ts|\.env/);
  assert.match(rounds, all);
});

test("open findings come first, and those at one place stand together", () => {
  const at = (title, line) => ({ title, file: "a.ts", line });
  const review = play(open(), [
    objection([at("A", 9), at("B", 1), at("C", 2)]),
    { reviewer: "claude", answer: objection([at("D", 1)]) },
  ]);
  decide(review, "F1", "Fine.", { ruling: "waive" });
  assert.deepEqual(report(review).match(/(?<=^### )F\d/gm), ["F2", "F4", "F3", "F1"]);
});

test("the round that opens or closes the project says so", () => {
  const review = play(firstRound(), objection(["Wrong"]));
  play(review, objection(["Wrong"]), { settings: { project_path: null } });
  const rounds = report(review)
    .split(/^## Round/m)
    .slice(1);
  assert.deepEqual(
    rounds.map((text) => /Project (\w+) to the reviewer/.exec(text)?.[1]),
    ["opened", undefined, "closed"],
  );
});
