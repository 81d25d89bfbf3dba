import assert from "node:assert/strict";
import test from "node:test";
import { approval } from "../support/answers.ts";
import { failing, reviewRig } from "./rig.ts";

test("a fallback that answered for one seat does not take another when the round is retried", async (t) => {
  const { call, turns } = reviewRig(t, {
    reviewers: ["codex", "claude"],
    fallback_reviewers: ["gemini"],
  });
  const onlyGemini = ({ reviewer }) =>
    reviewer === "gemini" ? approval() : failing("quota_exhausted");
  assert.equal((await call({ content: "A plan." }, onlyGemini)).consensus, false);
  assert.equal((await call({}, onlyGemini)).consensus, false);
  assert.equal(turns.filter(({ reviewer }) => reviewer === "gemini").length, 1);
});
