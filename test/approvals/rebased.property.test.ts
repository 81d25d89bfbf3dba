// Random edits, moves, reviews, rebases and merges, with real git.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import test from "node:test";
import * as fc from "fast-check";
import { fuzzing } from "../support/fuzzing.ts";
import { setUp } from "./rig.ts";

const BRANCH = { scope: "branch", ref: "main" };
const START = Array.from({ length: 24 }, (_, at) => (at % 4 === 3 ? "}" : `start ${at}`));

const edit = fc.record({ at: fc.nat(23), removed: fc.nat(1), added: fc.nat(2) });
const approvedEdit = fc.record({ action: fc.constant("approved edit"), edit });
const unreviewedEdit = fc.record({ action: fc.constant("unreviewed edit"), edit });
const update = fc.record({ action: fc.constantFrom("rebase", "merge"), edit });
const move = fc.record({ action: fc.constantFrom("approved move", "unreviewed move") });
const anyStep = fc.oneof(approvedEdit, unreviewedEdit, move, update, update);
const stories = fc
  .tuple(approvedEdit, update, fc.array(anyStep, { minLength: 1, maxLength: 3 }))
  .map(([first, second, rest]) => [first, second, ...rest]);

/** Returns how often the file was covered as rebased. Each added line is unique. */
async function play(box, steps) {
  // The work may move the file to any other name, while main keeps it as a.js.
  const name = () => fs.readdirSync(box.project).findLast((file) => /^a\d*\.js$/.test(file));
  const read = () => fs.readFileSync(box.at(name()), "utf8").split("\n");
  let serial = 0;
  function apply({ at, removed, added }) {
    const lines = Array.from({ length: added || 1 - removed }, () => `added ${serial++}`);
    const gone = read().slice(at, at + removed);
    box.write({
      [name()]: read()
        .toSpliced(at, removed, ...lines)
        .join("\n"),
    });
    return [...lines, ...gone];
  }
  /** A conflict is resolved by keeping both sides, with git's markers in between. */
  function bringIn(command) {
    try {
      box.git(command, "-q", "main");
    } catch {
      if (command === "merge") return box.commit();
      box.git("rebase", "--abort");
      bringIn("merge");
    }
  }

  box.commit({ "a.js": `${START.join("\n")}\n` });
  box.git("switch", "-qc", "work");
  const reviewed = new Set();
  let timesRebased = 0;
  for (const step of steps) {
    if (step.action.endsWith("edit")) {
      const touched = apply(step.edit);
      if (step.action === "approved edit") {
        await box.open()();
        for (const line of touched) reviewed.add(line);
      }
      box.commit();
    } else if (step.action.endsWith("move")) {
      box.git("mv", name(), `a${serial++}.js`);
      if (step.action === "approved move") await box.open()();
      box.commit();
    } else {
      box.git("switch", "-q", "main");
      apply(step.edit);
      box.commit();
      box.git("switch", "-q", "work");
      bringIn(step.action);
    }
    const { covered, rebased = [] } = await box.check(BRANCH);
    if (!covered.includes(name())) continue;
    timesRebased += rebased.length;
    const inBase = [...box.git("show", "main:a.js").split("\n"), ""];
    const added = read().filter((line) => !inBase.includes(line));
    const removed = inBase.filter((line) => line !== "" && !read().includes(line));
    assert.deepEqual(
      [...added, ...removed].filter((line) => !reviewed.has(line)),
      [],
    );
  }
  return timesRebased;
}

test("a covered file never gains or loses a line that was neither reviewed nor in the new base", async (t) => {
  let timesRebased = 0;
  const property = fc.asyncProperty(stories, async (steps) => {
    timesRebased += await play(setUp(t), steps);
  });
  await fc.assert(property, fuzzing(15));
  assert.ok(timesRebased > 0, "no story had a rebased approval, so nothing was tested");
});
