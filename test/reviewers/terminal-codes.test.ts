import assert from "node:assert/strict";
import test from "node:test";
import * as fc from "fast-check";
import { readAnswer } from "../../src/answer/read.ts";
import { answerIn } from "../../src/reviewers/command/answer.ts";
import { approval, objection } from "../support/answers.ts";
import { fuzzing } from "../support/fuzzing.ts";

const CSI = "\u001B[";
const APPROVAL = JSON.stringify(approval());

/** Prints as Ollama does: a word that reaches the margin is erased and begun again on a new line. */
function wrapped(text, margin) {
  const columns = (word) => [...word].length + (word.match(/\p{Script=Han}/gu)?.length ?? 0);
  let output = "";
  let line = "";
  for (const character of text) {
    const word = line.split(" ").at(-1);
    if (columns(line) >= margin && word !== line) {
      const back = word === "" ? "" : `${CSI}${columns(word)}D`;
      output += `${back}${CSI}K\n${word}`;
      line = word;
    }
    output += character;
    line = character === "\n" ? "" : line + character;
  }
  return output;
}

test("a word-wrapped answer is the answer that the model gave, at any margin", () => {
  const detail =
    "The naïve query lets 用户 input through, and that that 😀 is an injection. ".repeat(4);
  for (const indent of [0, 2]) {
    const text = JSON.stringify(objection([detail]), null, indent);
    for (let margin = 40; margin < 120; margin++) {
      assert.notEqual(wrapped(text, margin), text);
      assert.equal(answerIn(wrapped(text, margin)), text);
    }
  }
});

test("spinners, progress lines, corrected letters and redrawn lines leave a clean answer", () => {
  const start = APPROVAL.slice(0, 30);
  for (const printed of [
    `Loading model...\r${CSI}K${APPROVAL}`,
    `pulling 8934d96d3f08: 45% ▕██ ▏ 1.7 GB\r${CSI}2Kverifying digest${CSI}2K${CSI}1G${APPROVAL}`,
    `⠙ Thinking... (3s)\n${CSI}1A${CSI}J${APPROVAL}\r\n`,
    `${start}x\b${APPROVAL.slice(30)}`,
    `${start}\r${CSI}32m${APPROVAL}${CSI}0m`,
    `${start}\n${CSI}F${CSI}2K${APPROVAL}`,
    `${APPROVAL}\r${CSI}2K\n${APPROVAL}`,
  ]) {
    assert.equal(answerIn(printed), APPROVAL, JSON.stringify(printed));
  }
});

test("an objection that a program erased or overwrote is kept, and nothing is approved", async () => {
  const objections = fc.constantFrom(
    "CHANGES_NEEDED: SQL injection in a.js",
    "Loading the file twice loses data...",
    JSON.stringify(objection(["SQL injection"])),
  );
  const code = fc.oneof(
    fc.constantFrom("\r", "\n", "\b", "\b \b".repeat(300), `${CSI}2J${CSI}H`, `${CSI}K\n`),
    fc
      .tuple(fc.constantFrom("", 0, 1, 2, 9, 999), fc.constantFrom(..."ABCDEFGJK".split("")))
      .map(([amount, letter]) => `${CSI}${amount}${letter}`),
  );
  const property = fc.property(objections, fc.array(code), (said, codes) => {
    const answer = answerIn(said + codes.join("") + APPROVAL);
    assert.ok(answer.includes(said.slice(0, -3)), answer);
    assert.notEqual(readAnswer(answer).defect, null);
  });
  await fc.assert(property, fuzzing(300));
});

test("output that is rewritten without end keeps all its words", () => {
  const answer = answerIn(`No.${"a".repeat(100_000)}${"x\b".repeat(1000)}\r${CSI}K${APPROVAL}`);
  assert.ok(answer.startsWith("No.") && answer.endsWith(APPROVAL));
});
