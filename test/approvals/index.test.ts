// The index may be stale, torn or gone. The answers are the journals' all the same.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import test from "node:test";
import * as fc from "fast-check";
import { copyReview } from "../../bench/past-reviews.ts";
import { saveEntries } from "../../src/approvals/index/file.ts";
import { openIndex } from "../../src/approvals/index/open.ts";
import { homeAt } from "../../src/store/home.ts";
import { fuzzing } from "../support/fuzzing.ts";
import { objection, setUp } from "./rig.ts";

async function approvedChange(t) {
  const box = setUp(t);
  box.write({ "b.js": "two\n" });
  const round = box.open();
  await round();
  assert.equal(await box.failing(), "");
  const logs = join(box.clonstHome, "logs");
  return { box, round, logs, indexFile: join(logs, "index", "reviews") };
}

test("an index from before a finding hides it in neither a new journal nor an old one", async (t) => {
  for (const where of ["new", "old"]) {
    const { box, round, logs } = await approvedChange(t);
    const before = join(box.home, "index-before");
    fs.cpSync(join(logs, "index"), before, { recursive: true });
    await (where === "new" ? box.open() : round)(objection("b.js"));
    fs.cpSync(before, join(logs, "index"), { recursive: true });
    assert.match(await box.failing(), /F1 is open/);
  }
});

test("no damage to the index changes what it gives", async (t) => {
  const { box, indexFile } = await approvedChange(t);
  await box.open()(objection("b.js"));
  const home = homeAt(box.clonstHome);
  const contents = async () => ({ ...(await openIndex(home)), justRead: null });
  const expected = await contents();
  const whole = fs.readFileSync(indexFile);
  const damages = fc.record({ at: fc.nat(whole.length - 1), byte: fc.nat(255), cut: fc.boolean() });
  const property = fc.asyncProperty(damages, async ({ at, byte, cut }) => {
    const bytes = Buffer.from(whole).fill(byte, at, at + 1);
    fs.writeFileSync(indexFile, cut ? bytes.subarray(0, at) : bytes);
    assert.deepEqual(await contents(), expected);
  });
  await fc.assert(property, fuzzing(100));

  fs.rmSync(indexFile);
  fs.mkdirSync(indexFile);
  assert.match(await box.failing(), /F1 is open/);
});

test("a review of other versions is not even read", async (t) => {
  const { box, logs } = await approvedChange(t);
  box.write({ "b.js": "three\n" });
  await box.open()(objection("b.js"));
  assert.match(await box.failing(), /F1 is open/);
  // Reading that review now would find it unreadable.
  const { entries } = await openIndex(homeAt(box.clonstHome));
  fs.rmSync(join(logs, "raw", entries[0].threadId), { recursive: true });
  box.write({ "b.js": "two\n" });
  assert.deepEqual(await box.check(), { covered: ["b.js"], uncovered: [], exempt: [] });
});

test("a deleted journal approves nothing, and a purge leaves nothing behind", async (t) => {
  const { box, logs, indexFile } = await approvedChange(t);
  const home = homeAt(box.clonstHome);
  const { entries } = await openIndex(home);
  fs.rmSync(join(logs, `${entries[0].threadId}.jsonl`));
  assert.equal(await box.failing(), "b.js: not reviewed");
  assert.ok(!fs.readFileSync(indexFile, "utf8").includes(entries[0].threadId));

  fs.rmSync(logs, { recursive: true });
  saveEntries(home, entries);
  assert.equal(fs.existsSync(logs), false);
});

test("among many reviews a round rewrites only a small file, which may be old, damaged or lost", async (t) => {
  const { box, round, logs, indexFile } = await approvedChange(t);
  const home = homeAt(box.clonstHome);
  const [{ threadId }] = (await openIndex(home)).entries;
  copyReview({ thread_id: threadId, session_log: join(logs, `${threadId}.jsonl`) }, home.root, 100);
  await openIndex(home);
  const main = fs.readFileSync(indexFile);
  const changesFile = `${indexFile}-changed`;

  box.write({ "b.js": "three\n" });
  await round();
  assert.equal(await box.failing(), "");
  const beforeFinding = fs.readFileSync(changesFile, "utf8");
  assert.ok(beforeFinding.includes(threadId));
  await box.open()(objection("b.js"));
  for (const text of [beforeFinding, beforeFinding.slice(0, -9), ""]) {
    fs.writeFileSync(changesFile, text);
    assert.match(await box.failing(), /F1 is open/);
  }
  assert.deepEqual(fs.readFileSync(indexFile), main);

  fs.rmSync(join(logs, `${threadId}.jsonl`));
  await openIndex(home);
  for (const file of [indexFile, changesFile]) {
    assert.ok(!fs.readFileSync(file, "utf8").includes(threadId));
  }
});
