import assert from "node:assert/strict";
import * as fs from "node:fs";
import test from "node:test";
import { applyPatch } from "diff";
import * as fc from "fast-check";
import { differ } from "../../src/subject/render/hunks.ts";
import { renderDifference } from "../../src/subject/render/snapshot-text.ts";
import { createReview, numbered } from "./support.ts";

const runs = {
  numRuns: Number(process.env.FUZZ_RUNS ?? 15),
  seed: Number(process.env.FUZZ_SEED ?? 1),
};
const BASE = { a: "one\ntwo\nthree\n", b: "two\n", keep: "base\n" };
const line = fc.constantFrom(
  "one\n",
  "two\n",
  "three\n",
  "\n",
  "==== b (deleted)\n",
  "@@ -1,1 +1,1 @@\n",
  "-x\n",
  "end",
);
const text = fc.option(
  fc.oneof(
    fc.array(line).map((lines) => lines.join("")),
    fc.constantFrom(BASE.a, BASE.b),
  ),
  { freq: 3 },
);

/** Plays a reviewer that knows the base and reads nothing but what it is sent. */
function read(known, sent) {
  if (sent === "") return known;
  const marker = /begins with "(\S+) "/.exec(sent)[1];
  const files = { ...known };
  const parts = sent
    .split(new RegExp(`^${marker} `, "m"))
    .slice(1)
    .map((part) => /^(\S+) \((.*)\)\n([^]*)/.exec(part));
  for (const [, name, notes, body] of parts) {
    const from = /renamed from (\w+)/.exec(notes)?.[1];
    const start = from ? BASE[from] : /from the base/.test(notes) ? BASE[name] : known[name];
    if (/no longer differs/.test(notes)) files[name] = BASE[name];
    else if (/deleted|removed/.test(notes)) files[name] = null;
    else if (/whole text|empty/.test(notes)) {
      files[name] = /no final/.test(notes) ? body.slice(0, -1) : body;
    } else files[name] = body ? applyPatch(start, body) : start;
    if (from) files[from] = null;
  }
  return files;
}

test("the first subject plus the differences sent equals the last snapshot", async (t) => {
  const box = createReview(t);
  box.commit(BASE);
  box.write({ keep: "changed\n" });
  const rounds = fc.array(fc.record({ a: text, b: text, c: text }), { minLength: 2, maxLength: 4 });
  const property = fc.asyncProperty(rounds, async (states) => {
    let [known, previous] = [{ ...BASE, c: null }, null];
    for (const state of states) {
      for (const [name, value] of Object.entries(state)) {
        if (value === null) fs.rmSync(box.at(name), { force: true });
        else box.write({ [name]: value });
      }
      const { snapshot, text: whole } = await box.take(undefined, { previous });
      known = read(known, previous ? renderDifference(previous, snapshot, box.blobs) : whole);
      assert.deepEqual(known, { ...state, keep: "changed\n" });
      previous = snapshot;
    }
  });
  await fc.assert(property, runs);
});

test("a diff that is too costly to search is coarse, and still right", () => {
  const [before, after] = ["old", "new"].map(
    (word) => `${numbered(9)}${numbered(5000, word)}${numbered(9)}end`,
  );
  assert.equal(applyPatch(before, differ()(before, after, 3)), after);
});
