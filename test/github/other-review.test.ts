import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { approval, demand, objection } from "../support/answers.ts";
import { doubled, FAULTY, pullRig, skip } from "./rig.ts";

test("a new review's defect on the same line leaves a waiver standing", { skip }, async (t) => {
  const { github, review, objectTo, post } = await pullRig(t);
  await objectTo([doubled()]);
  await post();
  await review([], ["--continue", "--waive", "F1=A promotion"]);
  await post();
  const waived = github.lineComments[0].body;
  assert.match(waived, /Waived by the user/);

  await review(objection([doubled({ title: "A negative amount is paid" })]));
  await post();
  assert.equal(github.lineComments[0].body, waived);
  assert.match(github.lineComments[1].body, /A negative amount is paid/);
  assert.deepEqual((await post()).added, []);
});

test(
  "the same title one line lower, from another machine, adds no comment",
  { skip },
  async (t) => {
    const { github, review, objectTo, post, otherMachine } = await pullRig(t);
    await objectTo([doubled()]);
    await post();
    const elsewhere = otherMachine();
    await review(
      objection([doubled({ quote: "rate0 = 0", detail: "Twice." })]),
      ["--pr", "12"],
      elsewhere,
    );
    await post(["--pr", "12"], elsewhere);
    assert.equal(github.lineComments.length, 1);
  },
);

test("a finding on a file that was never pushed stays out of the summary", { skip }, async (t) => {
  const { sandbox, review, post, summary } = await pullRig(t);
  sandbox.write({ "src/pay.js": FAULTY, "layoffs.js": "fire();\n" });
  await review(objection([demand("Private", { file: "layoffs.js" }), doubled()]), []);
  rmSync(join(sandbox.project, "layoffs.js"));
  await review(approval({ F1: "resolved", F2: "withdrawn" }), ["--continue"]);
  await post(["--pr", "12"]);
  assert.match(summary(), /The refund is doubled/);
  assert.doesNotMatch(summary(), /layoffs/);
});
