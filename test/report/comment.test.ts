import assert from "node:assert/strict";
import test from "node:test";
import { digestOf } from "../../src/report/comment/digest.ts";
import { summaryComment } from "../../src/report/comment/summary.ts";
import { approval, failure, objection, open, play } from "./reviews.ts";

const commentOn = async (review) =>
  summaryComment(await digestOf(review, async (text) => text), { commit: null });

test("a question comes first, with its reason and options set apart", async () => {
  const options = [{ label: "Up", effect: "The shop gains." }];
  const questions = [{ question: "Round up?", why_now: "Totals differ.", options }];
  assert.match(
    await commentOn(play(open(), objection(["Wrong"], { questions }))),
    /Round up\?\n.*\n.*Why it matters:\n.*Totals differ\.\n.*\n.*Options:\n.*Up: The shop[^]*Open findings/,
  );
});

test("a comment names the files that its approval does not cover, in plain words", async () => {
  const snapshot = { omitted: [{ file: ".env", reason: "secret file (deny_read)" }] };
  assert.match(
    await commentOn(play(open(), approval(), { changed: ["a.js"], snapshot })),
    /`a\.js \(edited while the reviewer worked\)`\n- `\.env \(secret file\)`/,
  );
});

test("an absent reviewer is named with its cause, and without its program's message", async () => {
  const gemini = { reviewer: "gemini", failure: failure("not_logged_in", "ada@example.com left") };
  const turns = [{ answer: approval() }, gemini];
  const comment = await commentOn(play(open(), turns, { panel: ["codex", "gemini"] }));
  assert.match(comment, /gemini was absent: not logged in/);
  assert.doesNotMatch(comment, /ada@/);
});
