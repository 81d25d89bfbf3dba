import assert from "node:assert/strict";
import test from "node:test";
import { objection } from "../support/answers.ts";
import { doubled, pullRig, skip } from "./rig.ts";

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
