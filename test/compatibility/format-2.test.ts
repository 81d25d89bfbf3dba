// format-2-review/ holds a review in parts, with a look-up, a minor defect, a question and a waiver,
// as format 2 stores it, and the result that it gave then. It is never edited.

import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import test from "node:test";
import { createSandbox } from "../support/sandbox.ts";
import { reportOf, startServer } from "../support/server.ts";

const stored = (name) => new URL(`format-2-review/${name}`, import.meta.url);

test("a review of format 2 gives the result that it gave then, and a whole report", async (t) => {
  const sandbox = createSandbox(t);
  cpSync(stored("home"), sandbox.clonstHome, { recursive: true });
  const then = JSON.parse(readFileSync(stored("result.json"), "utf8"));
  const now = await (await startServer(sandbox)).status({ thread_id: then.thread_id });

  for (const key of Object.keys(then)) assert.deepEqual(now[key], then[key], key);
  for (const words of [
    "No backup",
    "misnumbered",
    "Keep old rows?",
    "It runs at night.",
    "Step 12",
  ]) {
    assert.ok(reportOf(now).includes(words), words);
  }
});
